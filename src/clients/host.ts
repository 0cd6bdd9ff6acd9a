/** The coordinator or a member, before any host's file format is applied. */
export interface Agent {
  id: string;
  description: string;
  prompt: string;
  isCoordinator: boolean;
}

/** Where a host keeps its project's MCP servers, and what our entry looks like there. */
export interface McpFile {
  path: string;
  /** Other names of the same file. The first that exists is used instead of `path`. */
  alternatives?: string[];
  /** The key that holds the servers. */
  section: string;
  entry: Record<string, string | string[]>;
  /** What a new file holds besides the servers. */
  preamble?: Record<string, string>;
  /** Our entry is added only where this path exists. */
  onlyWith?: string;
  /** An entry found here is taken over, and none is added. */
  legacy?: true;
}

/** How to start a host. Run it in the folder that holds the team: some hosts look nowhere else. */
export interface Launch {
  command: string;
  /** The arguments for one prompt with no questions. A host that cannot pick an agent ignores `agent`. */
  prompt(text: string, options: { agent?: string; root: string }): string[];
  /** Further arguments that let it use every tool without asking. */
  approveAll: string[];
  /** The program that speaks the Agent Client Protocol. */
  acp: { command: string; args: string[] };
}

/** All that differs between agent hosts. Paths are relative to the folder that holds the team. */
export interface Host {
  id: string;
  title: string;
  /** How a person opens the coordinator. */
  start: string;
  agents: { folder: string; extension: string; render(agent: Agent): string };
  /** A file of the user's that the host always reads. It gets a short block that names the coordinator. */
  instructions?: { path: string; readsBytes?: number };
  /** A file of our own that the host always reads. */
  rule?: { path: string; render(texts: { pointer: string; coordinator: string }): string };
  skillsFolder?: string;
  mcp: McpFile[];
  gitIgnore?: string;
  /** Files that upstream generates and we do not. */
  superseded?: string[];
  launch: Launch;
}

export const COORDINATOR_ID = 'squad';
export const SERVER_NAME = 'squad_state';
export const SERVER = { command: 'squad', args: ['state-mcp'] };

export function standardMcpFile(path: string): McpFile {
  return { path, section: 'mcpServers', entry: SERVER };
}

export function agentPath({ agents }: Host, id: string): string {
  return `${agents.folder}/${id}${agents.extension}`;
}

export function agentFlag(agent: string | undefined): string[] {
  return agent ? ['--agent', agent] : [];
}

/** Markdown under YAML front matter. JSON values are valid YAML, so any text stays text. */
export function withFrontMatter(fields: Record<string, string | boolean>, body: string): string {
  const lines = Object.entries(fields).map(([name, value]) => {
    const isPlainWord =
      typeof value === 'string' &&
      /^(?!(true|false|null|yes|no|on|off|y|n)$)[a-z][\w-]*( \(v[\w.+-]+\))?$/i.test(value);
    return `${name}: ${isPlainWord ? value : JSON.stringify(value)}`;
  });
  return `---\n${lines.join('\n')}\n---\n\n${body}`;
}

export function markdownAgent({ id, description, prompt }: Agent): string {
  return withFrontMatter({ name: id, description }, prompt);
}

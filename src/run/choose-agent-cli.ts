import * as path from 'node:path';
import type { Workspace } from '../backends/workspace.ts';
import { findHost, HOSTS, type Host } from '../clients/hosts.ts';
import { copilot } from '../clients/hosts/copilot.ts';
import { hostsOf } from '../clients/mcp-servers.ts';
import { listing, MissingError } from '../errors.ts';
import { AgentCli } from './agent-cli.ts';
import { findProgram } from '../find-program.ts';
import { parseCommandLine } from './process/command-line.ts';
import { splitWords } from './process/split-words.ts';

export interface AgentChoice {
  /** A client's id, or a whole command line. */
  agentCmd?: string;
  copilotFlags?: string;
  flags?: string[];
}

const PACKAGES: Record<string, string> = {
  copilot: '@github/copilot',
  opencode: 'opencode-ai',
  codex: '@openai/codex',
  'codex-acp': '@agentclientprotocol/codex-acp',
  'claude-agent-acp': '@agentclientprotocol/claude-agent-acp',
};

/** What `agentCmd` names, or else the first configured client that is installed. */
export function chooseAgentCli(
  workspace: Workspace | undefined,
  use: 'acp' | 'unattended' | 'interactive',
  { agentCmd, copilotFlags = '', flags = splitWords(copilotFlags) }: AgentChoice,
): AgentCli {
  const programOf = ({ launch }: Host): string => (use === 'acp' ? launch.acp.command : launch.command);
  const named = agentCmd === undefined ? undefined : findHost(agentCmd);
  if (agentCmd !== undefined && !named) {
    const command = parseCommandLine('--agent-cmd', agentCmd);
    const host = HOSTS.find((known) => programOf(known) === path.parse(command.program).name);
    return new AgentCli({ command, host, custom: true, flags });
  }

  const configured = workspace ? hostsOf(workspace) : [];
  const candidates = named ? [named] : configured.length > 0 ? configured : [copilot];
  for (const host of candidates) {
    const program = findProgram(programOf(host));
    if (program) return new AgentCli({ command: { program, args: [] }, host, custom: false, flags });
  }
  const choices = candidates.map((host) => {
    const program = programOf(host);
    return `${host.title}: ${PACKAGES[program] ? `npm install -g ${PACKAGES[program]}` : `its "${program}" command`}`;
  });
  const flag = use === 'interactive' ? '--command' : '--agent-cmd';
  throw new MissingError(
    `${listing('No agent CLI was found on the PATH. Install one:', choices)}\n` +
      `To use another, run "squad client add NAME" or pass ${flag}.`,
  );
}

import { SERVER, type Host } from '../host.ts';

/** A multi-line TOML string, so that the prompt can be read and reviewed. */
function tomlText(text: string): string {
  const lines = text.split('\n').map((line) => JSON.stringify(line).slice(1, -1));
  return `"""\n${lines.join('\n')}"""`;
}

export const codex: Host = {
  id: 'codex',
  title: 'Codex',
  start: 'run codex and begin a message with "Team,"',
  agents: {
    folder: '.codex/agents',
    extension: '.toml',
    render: ({ id, description, prompt }) =>
      `name = ${JSON.stringify(id)}\ndescription = ${JSON.stringify(description)}\ndeveloper_instructions = ${tomlText(prompt)}\n`,
  },
  instructions: { path: 'AGENTS.md', readsBytes: 32_768 },
  skillsFolder: '.agents/skills',
  mcp: [
    {
      path: '.codex/config.toml',
      section: 'mcp_servers',
      // Without approval, `codex exec` cancels every call that writes.
      entry: { ...SERVER, default_tools_approval_mode: 'approve' },
    },
  ],
  launch: {
    command: 'codex',
    prompt: (text) => ['exec', text],
    approveAll: ['-s', 'workspace-write'],
    acp: { command: 'codex-acp', args: [] },
  },
};

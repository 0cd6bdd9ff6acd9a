import { agentFlag, SERVER, withFrontMatter, type Host } from '../host.ts';

export const opencode: Host = {
  id: 'opencode',
  title: 'OpenCode',
  start: 'opencode --agent squad',
  agents: {
    folder: '.opencode/agents',
    extension: '.md',
    render: ({ description, prompt, isCoordinator }) =>
      withFrontMatter({ description, mode: isCoordinator ? 'primary' : 'all' }, prompt),
  },
  skillsFolder: '.agents/skills',
  mcp: [
    {
      path: 'opencode.json',
      alternatives: ['opencode.jsonc'],
      section: 'mcp',
      entry: { type: 'local', command: [SERVER.command, ...SERVER.args] },
      // Without it OpenCode rewrites the file.
      preamble: { $schema: 'https://opencode.ai/config.json' },
    },
  ],
  superseded: ['.opencode/agent/squad.md'],
  launch: {
    command: 'opencode',
    prompt: (text, { agent }) => ['run', ...agentFlag(agent), text],
    approveAll: ['--auto'],
    acp: { command: 'opencode', args: ['acp'] },
  },
};

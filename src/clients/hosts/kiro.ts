import { formatJson } from '../../text.ts';
import { agentFlag, standardMcpFile, withFrontMatter, type Host } from '../host.ts';

export const kiro: Host = {
  id: 'kiro',
  title: 'Kiro',
  start: 'kiro-cli chat --agent squad',
  agents: {
    folder: '.kiro/agents',
    extension: '.json',
    render: ({ id, description, prompt }) =>
      formatJson({ name: id, description, prompt, tools: ['*'], includeMcpJson: true }),
  },
  // The IDE does not load the CLI's JSON agents, so it gets the whole coordinator as steering.
  rule: {
    path: '.kiro/steering/squad.md',
    render: ({ coordinator }) =>
      withFrontMatter(
        { inclusion: 'always' },
        `What follows applies when the user addresses the team or a member, unless you were started as a member.\n\n${coordinator}`,
      ),
  },
  skillsFolder: '.kiro/skills',
  mcp: [standardMcpFile('.kiro/settings/mcp.json')],
  launch: {
    command: 'kiro-cli',
    prompt: (text, { agent }) => ['chat', '--no-interactive', ...agentFlag(agent), text],
    approveAll: ['--trust-all-tools'],
    acp: { command: 'kiro-cli', args: ['acp'] },
  },
};

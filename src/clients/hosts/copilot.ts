import { agentFlag, markdownAgent, SERVER, standardMcpFile, type Host } from '../host.ts';

/** Its coordinator and skills are among the files that `squad upgrade` merges: see `owned-files.ts`. */
export const copilot: Host = {
  id: 'copilot',
  title: 'GitHub Copilot',
  start: 'copilot --agent squad',
  agents: { folder: '.github/agents', extension: '.agent.md', render: markdownAgent },
  mcp: [
    standardMcpFile('.mcp.json'),
    {
      path: '.vscode/mcp.json',
      section: 'servers',
      entry: { type: 'stdio', ...SERVER },
      onlyWith: '.vscode',
    },
    { ...standardMcpFile('.copilot/mcp-config.json'), legacy: true },
  ],
  launch: {
    command: 'copilot',
    prompt: (text, { agent }) => ['-p', text, '-s', ...agentFlag(agent)],
    approveAll: ['--allow-all-tools', '--trust-folder'],
    acp: {
      command: 'copilot',
      args: ['--acp'],
    },
  },
};

import { markdownAgent, standardMcpFile, type Host } from '../host.ts';

export const antigravity: Host = {
  id: 'antigravity',
  title: 'Antigravity',
  start: 'open Antigravity and begin a message with "Team,"',
  agents: { folder: '.agents/agents', extension: '.md', render: markdownAgent },
  instructions: { path: 'GEMINI.md' },
  skillsFolder: '.agents/skills',
  mcp: [standardMcpFile('.agents/mcp_config.json')],
  launch: {
    command: 'agy',
    prompt: (text, { root }) => ['-p', text, '--add-dir', root],
    approveAll: ['--dangerously-skip-permissions'],
    acp: { command: 'agy_acp_server', args: [] },
  },
};

import { markdownAgent, standardMcpFile, withFrontMatter, type Host } from '../host.ts';

export const cursor: Host = {
  id: 'cursor',
  title: 'Cursor',
  start: 'open Cursor and begin a message with "Team,"',
  agents: { folder: '.cursor/agents', extension: '.md', render: markdownAgent },
  rule: {
    path: '.cursor/rules/squad.mdc',
    render: ({ pointer }) =>
      withFrontMatter({ description: "This repository's Squad team", alwaysApply: true }, pointer),
  },
  skillsFolder: '.agents/skills',
  mcp: [standardMcpFile('.cursor/mcp.json')],
  launch: {
    command: 'agent',
    prompt: (text) => ['-p', text],
    approveAll: ['--force', '--trust', '--approve-mcps'],
    acp: { command: 'agent', args: ['acp'] },
  },
};

import { agentFlag, markdownAgent, standardMcpFile, type Host } from '../host.ts';

export const claude: Host = {
  id: 'claude',
  title: 'Claude Code',
  start: 'claude --agent squad',
  agents: { folder: '.claude/agents', extension: '.md', render: markdownAgent },
  instructions: { path: 'CLAUDE.md' },
  skillsFolder: '.claude/skills',
  mcp: [standardMcpFile('.mcp.json')],
  gitIgnore: '.claude/worktrees/',
  launch: {
    command: 'claude',
    prompt: (text, { agent }) => ['-p', text, ...agentFlag(agent)],
    approveAll: ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,mcp__squad_state'],
    acp: { command: 'claude-agent-acp', args: [] },
  },
};

import { defineCommand } from '../command.ts';

export default defineCommand({
  name: 'state-mcp',
  summary: 'Serve the team to an agent host as MCP tools, over standard input and output',
  example: 'squad state-mcp',
  refused: {
    'experimental-backend': 'There is no remote backend. Share state through git with "squad sync".',
  },
  async run({ open }) {
    const { serve } = await import('../../mcp/serve.ts');
    serve((warn) => open({ face: 'mcp', warn, progress() {} }));
  },
});

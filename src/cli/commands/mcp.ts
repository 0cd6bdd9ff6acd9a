import { listMcpServers, type ServerStatus } from '../../run/mcp-servers/list-servers.ts';
import { plural } from '../../text.ts';
import { defineCommand } from '../command.ts';
import { printError, table, warn } from '../output.ts';
import { untilStopped } from '../until-stopped.ts';

function outcome({ status, tools, problem, runs }: ServerStatus): string {
  return status === 'working' ? plural(tools!, 'tool') : (problem ?? runs);
}

export default defineCommand({
  name: 'mcp list',
  summary: 'Start each MCP server that the project configures, and say whether it answers',
  example: 'squad mcp list',
  options: {
    'no-start': { help: 'Only show what would run' },
    timeout: { value: 'SECONDS', help: 'How long to wait for each server; 20 by default' },
  },
  async run({ options, json, open }) {
    const workspace = await open();
    const result = await untilStopped((signal) =>
      listMcpServers(workspace, {
        start: !options['no-start'],
        timeout: options.timeout,
        onStart: json ? undefined : ({ name, runs }) => printError(`Starting ${name}: ${runs}`),
        signal,
      }),
    );
    const { servers, problems } = result;
    for (const problem of problems) warn(problem);
    const rows = servers.map((server) => [
      server.name,
      server.status,
      server.files.join(', '),
      outcome(server),
    ]);
    const failed = problems.length > 0 || servers.some(({ status }) => status === 'failed');
    return {
      data: result,
      text: table(rows) || 'The project configures no MCP servers.',
      exitCode: failed ? 1 : 0,
    };
  },
});

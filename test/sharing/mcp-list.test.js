import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { describeLaunch } from '../../src/sharing/mcp/describe-launch.ts';
import { SQUAD_BIN } from '../support/sandbox.js';
import { teamRepository } from '../support/teams.js';

const node = (script, more) => ({ command: 'node', args: ['-e', script], ...more });
const withServers = (mcpServers) => teamRepository('local', { '.mcp.json': JSON.stringify({ mcpServers }) });

test('each server is started and its outcome told, with no secret', async () => {
  let authorization;
  const http = createServer((request, response) => {
    authorization = request.headers.authorization;
    response.writeHead(403).end(authorization);
  });
  await new Promise((resolve) => http.listen(0, '127.0.0.1', resolve));
  const box = withServers({
    state: { command: 'squad', args: ['state-mcp'] },
    crash: node('throw process.env.API_KEY', { env: { API_KEY: 'hunter2' } }),
    absent: { command: 'no-such-program' },
    unset: node('', { env: { TOKEN: '$NO_SUCH_VARIABLE' } }),
    off: node('', { disabled: true }),
    web: {
      url: `http://127.0.0.1:${http.address().port}/?k=hunter2`,
      headers: { Authorization: 'Bearer ${PASS}' },
    },
  });
  const { status, stdout, output } = await box.start(process.execPath, [SQUAD_BIN, 'mcp', 'list'], {
    env: { PASS: 'hunter2' },
  });
  http.close();
  expect([status, authorization]).toEqual([1, 'Bearer hunter2']);
  for (const row of [
    /state +working .* \d+ tools/,
    /crash +failed/,
    /absent .*not found/,
    /NO_SUCH_VARIABLE is not set/,
    /off +disabled/,
    /HTTP 403/,
  ])
    expect(stdout).toMatch(row);
  expect(output).toContain('Starting state: squad state-mcp');
  expect(output).not.toContain('hunter2');
});

test('--no-start runs nothing, and a silent server is given up on', () => {
  const box = withServers({ silent: node('fs.writeFileSync("ran", ""); process.stdin.resume()') });
  expect(box.squad('mcp', 'list', '--no-start')).toContain('node -e');
  expect(box.exists('ran')).toBe(false);
  expect(box.trySquad('mcp', 'list', '--timeout', '0.5').stdout).toContain('no answer');
});

test.each([
  [['--api-key', 'hunter2'], '--api-key ***'],
  [['--token=hunter2'], '--token=***'],
  [['-e', 'DB_PASSWORD=hunter2'], '-e DB_PASSWORD=***'],
  [['postgres://me:hunter2@db/shop'], 'postgres://***@db/shop'],
  [['https://example.com/s/9f8e7d6c5b4a39281706f5e4/mcp'], 'https://example.com/s/***/mcp'],
  [['--token', '$TOKEN', '@scope/server-github@1.2.3'], '--token $TOKEN @scope/server-github@1.2.3'],
])('%j is shown as %s', async (commandLine, shown) => {
  expect(await describeLaunch({ commandLine, env: {}, headers: {} })).toBe(shown);
});

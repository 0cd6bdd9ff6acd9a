import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import * as net from 'node:net';
import { json, text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { describeLaunch } from '../../src/run/mcp-servers/describe-launch.ts';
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

test.each(['/mcp', '/sse'])('a working server at %s is asked for its tools', async (path) => {
  const results = {
    initialize: {
      protocolVersion: '2025-03-26',
      capabilities: { tools: {} },
      serverInfo: { name: 'web', version: '1' },
    },
    'tools/list': { tools: [{ name: 'ping', inputSchema: { type: 'object' } }] },
  };
  let events;
  const http = createServer(async (request, response) => {
    if (request.method === 'GET' && request.url === '/sse') {
      events = response.writeHead(200, { 'content-type': 'text/event-stream' });
      return events.write('event: endpoint\ndata: /messages\n\n');
    }
    if (request.method !== 'POST' || request.url === '/sse') return response.writeHead(405).end();
    const { id, method } = await json(request);
    const answer = JSON.stringify({ jsonrpc: '2.0', id, result: results[method] });
    if (id !== undefined && !events)
      return response.writeHead(200, { 'content-type': 'application/json' }).end(answer);
    if (id !== undefined) events.write(`data: ${answer}\n\n`);
    response.writeHead(202).end();
  });
  await new Promise((resolve) => http.listen(0, '127.0.0.1', resolve));
  const box = withServers({ web: { url: `http://127.0.0.1:${http.address().port}${path}` } });
  const { stdout } = await box.start(process.execPath, [SQUAD_BIN, 'mcp', 'list']);
  http.close();
  expect(stdout).toMatch(/web +working .* 1 tool/);
});

// The server holds a connection to the test for as long as it lives.
test.skipIf(process.platform === 'win32')(
  'a hung server behind a wrapper ends when Squad is interrupted',
  async () => {
    const watcher = net.createServer();
    await new Promise((resolve) => watcher.listen(0, '127.0.0.1', resolve));
    const script = `node -e "net.connect(${watcher.address().port}, '127.0.0.1')"; true`;
    const box = withServers({ hung: { command: 'sh', args: ['-c', script] } });
    const squad = spawn(process.execPath, [SQUAD_BIN, 'mcp', 'list'], { cwd: box.dir });
    const [connection] = await once(watcher, 'connection');
    squad.kill('SIGINT');
    const [output] = await Promise.all([text(squad.stdout), once(connection.resume(), 'close')]);
    watcher.close();
    expect(output).toMatch(/hung +failed .* interrupted/);
  },
);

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

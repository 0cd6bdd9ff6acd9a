import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** The thinnest client that works, so that the time measured is the server's. */
export async function connect(cwd, [command, ...args], env = process.env) {
  const server = spawn(command, [...args, 'state-mcp'], { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const waiting = new Map();
  let lastId = 0;
  createInterface({ input: server.stdout }).on('line', (line) => {
    const reply = JSON.parse(line);
    waiting.get(reply.id)?.(reply);
  });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      send({ id: lastId, method, params });
    });
  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  send({ method: 'notifications/initialized' });

  async function attempt(name, input) {
    const { result, error } = await request('tools/call', { name, arguments: input });
    return { ok: !error && !result.isError, text: error?.message ?? result.content[0].text };
  }
  async function call(name, input = {}) {
    const { ok, text } = await attempt(name, input);
    if (!ok) throw new Error(`${name}: ${text}`);
    return text;
  }
  async function close() {
    server.kill();
    await once(server, 'close');
  }
  const tools = async () => (await request('tools/list', {})).result.tools.map(({ name }) => name);
  return { pid: server.pid, attempt, call, tools, close };
}

import { once } from 'node:events';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { ReplayBuffer } from '../../src/run/remote/replay-buffer.ts';
import { Sandbox } from '../support/sandbox.js';
import { isAlive, squadInTerminal, standIns, STUBBORN_AGENT } from './support/programs.js';

const DEVTUNNEL = `
const port = args[2];
console.log('Hosting port: ' + port);
console.log('Connect via browser: https://ab12.usw2.devtunnels.ms:' + port + ', https://ab12-' + port + '.usw2.devtunnels.ms');
console.log('Inspect network activity: https://ab12-' + port + '-inspect.usw2.devtunnels.ms');
setTimeout(() => {}, 1e5);`;

async function start(args, env) {
  const terminal = squadInTerminal(new Sandbox(), ['start', ...args], env);
  await terminal.see('Keep it to yourself');
  return { terminal, link: new URL(/On this computer: (\S+)/.exec(terminal.text)[1]) };
}

async function connect(link, origin = link.origin) {
  const socket = new WebSocket(link, { origin });
  const viewer = {
    socket,
    text: '',
    type: (input) => socket.send(JSON.stringify({ input, columns: 44, rows: 20 })),
  };
  socket.on('message', (data) => (viewer.text += data));
  await once(socket, 'open');
  return viewer;
}

const see = (viewer, text) => expect.poll(() => viewer.text, { timeout: 60_000 }).toContain(text);

test('both screens share one program, a late viewer gets the replay, and its exit code is ours', async () => {
  const { terminal, link } = await start(['--command', 'sh']);
  expect(link.hostname).toBe('127.0.0.1');
  expect(terminal.text).toMatch(/[█▀▄]{20}/);
  const phone = await connect(link);
  phone.type('stty size\r');
  await terminal.see('20 44');
  terminal.type('stty size\r');
  await see(phone, '40 120');
  const late = await connect(link);
  await see(late, '20 44');
  const closed = once(phone.socket, 'close');
  late.type('exit 5\r');
  expect(await terminal.exited).toBe(5);
  expect((await closed)[0]).toBe(1000);
});

test('refuses a wrong token, another origin, bad messages and a port in use', async () => {
  const { link } = await start(['--command', 'sh']);
  expect((await fetch(link)).status).toBe(200);
  for (const query of ['', '?token=', `?token=${'x'.repeat(32)}`]) {
    const wrong = new URL(`/${query}`, link);
    expect((await fetch(wrong)).status).toBe(403);
    await expect(connect(wrong)).rejects.toThrow('403');
  }
  await expect(connect(link, 'https://example.com')).rejects.toThrow('403');
  for (const message of ['{', '{"input":"x","columns":0,"rows":1}', 'x'.repeat(100_000)]) {
    const { socket } = await connect(link);
    socket.on('error', () => {}).send(message);
    await once(socket, 'close');
  }
  const viewer = await connect(link);
  viewer.type('echo $((6 * 7))\r');
  await see(viewer, '42');
  expect(new Sandbox().trySquad('start', '--command', 'sh', '--port', link.port).stderr).toContain('in use');
});

test('the tunnel is owner-only, other flags go to the agent, and a kill ends both', async () => {
  const { env, calls, records } = standIns({ devtunnel: DEVTUNNEL, copilot: STUBBORN_AGENT });
  const { terminal, link } = await start(['--yolo', '--tunnel', '--model', 'gpt-5'], env);
  const origin = `https://ab12-${link.port}.usw2.devtunnels.ms`;
  expect(terminal.text).toContain(`${origin}/${link.search}`);
  const phone = await connect(link, origin);
  phone.type('');
  await see(phone, 'busy');
  expect(calls('copilot')[0].args).toEqual(['--yolo', '--model', 'gpt-5']);
  expect(calls('devtunnel')[0].args).toEqual(['host', '-p', link.port, '--protocol', 'http']);
  terminal.pty.kill('SIGTERM');
  await terminal.exited;
  expect(
    [...records('copilot'), ...records('devtunnel')].map(({ pid, helper }) => isAlive(helper ?? pid)),
  ).toEqual([false, false, false]);
});

test('a tunnel that fails says why, and starts no agent', () => {
  const { env, calls } = standIns({
    devtunnel: "console.error('Unauthorized'); process.exit(1)",
    copilot: '',
  });
  const { status, stderr } = new Sandbox().trySquad('start', '--tunnel', { env });
  expect([status, stderr, calls('copilot')]).toEqual([
    1,
    expect.stringMatching(/Unauthorized[^]*user login/),
    [],
  ]);
});

test('the replay is bounded, and starts at a whole line', () => {
  const replay = new ReplayBuffer(100);
  for (let line = 0; line < 1000; line++) replay.add(`line ${line}\n`);
  expect(replay.text.length).toBeLessThanOrEqual(200);
  expect(replay.text).toMatch(/^\nline [^]*line 999\n$/);
});

import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { teamRepository } from '../support/teams.js';
import { runOffline } from './support/run-offline.js';

const DRIVER = fileURLToPath(new URL('support/drive-terminal.js', import.meta.url));
const touch = (file) => ({ tool: 'bash', input: { command: `touch ${file}`, description: 'Make a file' } });

function project(client, files) {
  const box = teamRepository('orphan', files);
  box.squad('client', 'add', client);
  return box.commit('Set up the host');
}

describe.each([
  ['copilot', '--allow-all-tools'],
  ['opencode', '--auto'],
])('%s', (client, approveAll) => {
  test('the shell briefs an agent, streams its answer, asks before it acts, and cancels', async () => {
    const box = project(client);
    const script = [
      ['squad > ', '@Wren make a file\r'],
      ['Enter refuses', 'y\r'],
      ['Wren │ It is made.', ''],
      ['squad > ', '@Wren make another\r'],
      ['Enter refuses', '\x03'],
      ['Cancelled', ''],
      ['squad > ', '@Moss make a third\r'],
      ['Enter refuses', '\r'],
      ['squad > ', '/quit\r'],
    ];
    const steps = [touch('allowed'), { text: 'It is made.' }, touch('cancelled'), touch('refused')];
    const args = [DRIVER, JSON.stringify(script), 'squad', '--agent-cmd', client];
    const run = await runOffline(box, process.execPath, args, { steps });
    expect(run.status, run.output).toBe(0);
    expect(run.stdout).toContain('command: touch allowed');
    expect(['allowed', 'cancelled', 'refused'].filter((file) => box.exists(file))).toEqual(['allowed']);
    expect(run.requests[0]).toContain('The API is versioned');
    expect(run.requests[0]).toMatch(/"name":"squad_state[-_]squad_decide"/);
    expect(box.json('cost').total.dispatches).toBe(3);
  });

  test('several agents answer on the very first start of the host', async () => {
    const run = await runOffline(project(client), 'squad', ['shell', '--agent-cmd', client], {
      input: 'Team, hello\n',
    });
    expect(run.stdout.match(/^\w+ │ .*/gm).sort()).toEqual(['Moss │ Done.', 'Wren │ Done.']);
  });

  test('a loop runs the coordinator, whose tools act only if the user allows it', async () => {
    const box = project(client, { 'loop.md': '---\nconfigured: true\n---\n- Tidy the heron pond\n' });
    const loop = (file, ...flags) =>
      runOffline(box, 'squad', ['loop', '--once', '--agent-cmd', client, ...flags], { steps: [touch(file)] });
    await loop('unasked');
    const run = await loop('allowed', '--copilot-flags', approveAll);
    expect(run.status, run.output).toBe(0);
    expect(run.requests[0]).toContain('Tidy the heron pond');
    expect(run.requests[0]).toContain('You coordinate a team');
    expect([box.exists('unasked'), box.exists('allowed')]).toEqual([false, true]);
  });
});

test.each(['copilot', 'opencode', 'codex'])(
  'a loop through %s shows its words and logs its usage',
  async (client) => {
    const box = project(client, { 'loop.md': '---\nconfigured: true\n---\nRead the decisions\n' });
    const steps = [{ tool: 'squad_context', input: { agent: 'wren' } }, { text: 'All is well.' }];
    const run = await runOffline(box, 'squad', ['loop', '--once', '--agent-cmd', client], { steps });
    expect(run.stdout, run.output).toContain(`${client} │ All is well.`);
    expect(box.json('cost').total).toMatchObject({ inputTokens: 2000, outputTokens: 100 });
  },
);

test("OpenCode is set to ask, and what the user's config denies stays denied", async () => {
  const permission = { bash: { 'touch denied*': 'deny' }, webfetch: 'deny' };
  const box = project('opencode', { 'opencode.json': JSON.stringify({ permission }) });
  const run = await runOffline(box, 'squad', ['shell', '--agent-cmd', 'opencode'], {
    steps: [touch('denied'), touch('other')],
    input: '@Wren make two files\n',
  });
  expect(run.stdout.match(/command: .*/g), run.output).toEqual(['command: touch other']);
  expect(run.requests[0]).not.toContain('"name":"webfetch"');
  expect(['denied', 'other'].filter((file) => box.exists(file))).toEqual([]);
});

test('Copilot is started with the model of the agent', async () => {
  const config = JSON.stringify({ version: 1, agentModelOverrides: { Moss: 'heron-2' } });
  const run = await runOffline(
    teamRepository('local', { '.squad/config.json': config }),
    'squad',
    ['shell'],
    {
      input: '@Moss hello\n',
    },
  );
  expect(run.status, run.output).toBe(0);
  expect(JSON.parse(run.requests[0]).model).toBe('heron-2');
});

import { describe, expect, test } from 'vitest';
import { askingPermission } from '../../src/run/opencode-permission.ts';
import { teamRepository } from '../support/teams.js';
import { GH, OPENCODE_CONFIG, standIns } from './support/programs.js';

const prints = (...events) =>
  events.map((event) => `console.log(${JSON.stringify(JSON.stringify(event))});`).join('');

/** Runs `squad triage --execute` on one issue for Wren and one for Moss. */
function triage(client, source, { models = {}, flags = [] } = {}) {
  const config = JSON.stringify({ version: 1, agentModelOverrides: models });
  const box = teamRepository('local', { '.squad/config.json': config });
  const tools = standIns({ gh: GH, [client]: source });
  const issues = ['wren', 'moss'].map((name, index) => ({
    number: index + 1,
    title: 'Work',
    labels: ['squad', `squad:${name}`],
  }));
  tools.box.write({ 'github.json': JSON.stringify({ labels: [], issues }) });
  const args = ['triage', '--once', '--execute', '--agent-cmd', client, ...flags];
  return { ...box.trySquad(...args, { env: tools.env }), box, calls: tools.calls(client), tools };
}

describe('OpenCode', () => {
  test('is prepared once and alone, before runs that start together', () => {
    const { calls, tools } = triage('opencode', OPENCODE_CONFIG, { flags: ['--max-concurrent', '2'] });
    expect(tools.records('opencode').map(({ args, prepared }) => args?.[0] ?? prepared)).toEqual([
      'debug',
      true,
      'run',
      'run',
    ]);
    expect(JSON.parse(calls[1].permission).bash).toBe('ask');
  });

  test('does not run when its config cannot be read', () => {
    const { calls, stderr, status } = triage('opencode', 'console.error("Bad config"); process.exit(1)');
    expect([status, stderr]).toEqual([1, expect.stringContaining('Bad config')]);
    expect(calls.filter(({ args }) => args[0] === 'run')).toEqual([]);
  });

  test.each([
    [{}, { '*': 'ask' }],
    [{ bash: 'allow', edit: 'deny' }, { '*': 'ask' }],
    [{ bash: 'deny' }, { '*': 'deny' }],
    [{ bash: { 'rm *': 'deny' } }, { '*': 'ask', 'rm *': 'deny' }],
    [
      { '*': 'deny', bash: { 'git *': 'allow' } },
      { '*': 'deny', 'git *': 'ask' },
    ],
    [
      { bash: { 'git *': 'allow' }, '*': 'deny' },
      { 'git *': 'ask', '*': 'deny' },
    ],
  ])('asks before a command, and denies what %j denies', (own, rules) => {
    expect(Object.entries(askingPermission(own)['bas?'])).toEqual(Object.entries(rules));
  });
});

describe("a member's model", () => {
  const modelsIn = (calls) => calls.flatMap(({ args }) => args.filter((arg) => /^(--model|-m$)/.test(arg)));

  test.each([
    ['claude', 'claude-sonnet-4.5', 'claude-sonnet-4-5'],
    ['codex', 'gpt-5.2', 'gpt-5.2'],
    ['opencode', 'acme/large', 'acme/large'],
  ])('reaches %s, unless it cannot have it', (client, model, passed) => {
    const { calls, stdout } = triage(client, OPENCODE_CONFIG, { models: { Wren: model, Moss: 'gemini-3' } });
    expect(modelsIn(calls)).toEqual([`--model=${passed}`]);
    expect(stdout).toContain('Moss #2 │ · gemini-3 is not used');
  });

  test("gives way to the user's flag", () => {
    const { calls } = triage('codex', '', { models: { Wren: 'gpt-5' }, flags: ['--copilot-flags', '-m o3'] });
    expect(modelsIn(calls)).toEqual(['-m', '-m']);
  });
});

describe('the usage of unattended runs is counted', () => {
  const tokens = { input: 800, output: 40, reasoning: 10, cache: { read: 200, write: 0 } };
  const step = { type: 'step_finish', part: { tokens, cost: 0.25 } };
  const statistics = { modelMetrics: { a: { usage: { inputTokens: 2000, outputTokens: 100 } } } };

  test.each([
    [
      'copilot',
      `console.log('Fixed.\\nTested.'); fs.writeFileSync(args[args.indexOf('--usage-output-file') + 1], '${JSON.stringify(statistics)}')`,
      0,
    ],
    [
      'opencode',
      OPENCODE_CONFIG +
        prints({ type: 'step_start' }, step, { type: 'text', part: { text: 'Fixed.\nTested.' } }, step),
      1,
    ],
    [
      'codex',
      prints(
        { type: 'turn.started' },
        { type: 'item.completed', item: { type: 'agent_message', text: 'Fixed.\nTested.' } },
        { type: 'turn.completed', usage: { input_tokens: 2000, output_tokens: 100 } },
      ),
      0,
    ],
  ])('for %s, and its words are shown as text', (client, source, cost) => {
    const { box, stdout } = triage(client, source);
    expect(stdout.match(/^Wren #1 │.*/gm)).toEqual(['Wren #1 │ Fixed.', 'Wren #1 │ Tested.']);
    expect(box.json('cost').total).toMatchObject({ inputTokens: 4000, outputTokens: 200, cost });
  });

  test('but a report that the user asks for is left to them', () => {
    const { calls, stdout } = triage('codex', prints({ type: 'turn.started' }), {
      flags: ['--copilot-flags', '--json --ephemeral'],
    });
    expect(calls[0].args.filter((arg) => arg === '--json')).toHaveLength(1);
    expect(stdout).toContain('{"type":"turn.started"}');
  });
});

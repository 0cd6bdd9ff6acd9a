import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../src/clients/hosts.ts';
import { SquadError } from '../../src/errors.ts';
import { parseLoopFile } from '../../src/run/loop/loop-file.ts';
import { splitWords } from '../../src/run/process/split-words.ts';
import { teamRepository } from '../support/teams.js';
import { isAlive, OPENCODE_CONFIG, squadInTerminal, standIns, STUBBORN_AGENT } from './support/programs.js';

const loopFile = (prompt = 'Check the build.') => `---\nconfigured: true\ninterval: 0.001\n---\n${prompt}\n`;

function setUp(programs, files = {}, backend = 'local') {
  const box = teamRepository(backend, { 'loop.md': loopFile(), ...files });
  const tools = standIns(programs);
  return { ...tools, box, once: (...flags) => box.trySquad('loop', '--once', ...flags, { env: tools.env }) };
}

test('--init writes a file that runs only once it is switched on, and never overwrites', () => {
  const { box, once, calls } = setUp({ copilot: '' });
  box.squad('loop', '--init', '--file', 'ops/watch.md');
  expect(once('--file', 'ops/watch.md').stderr).toContain('configured: true');
  expect(box.trySquad('loop', '--init').stderr).toContain('exists already');
  expect(calls('copilot')).toEqual([]);
  box.write({
    'ops/watch.md': `\uFEFF${box.read('ops/watch.md').replace('false', 'true').replaceAll('\n', ' \r\n')}`,
  });
  expect(once('--file', 'ops/watch.md').stdout).toContain('Cycle 1: Keep the tests passing');
});

test('the prompt arrives as data, and one too long for an argument arrives in a file', () => {
  const prompt = 'Run $(touch pwned); `touch pwned` "quoted"\nand more';
  const reader =
    "record({ text: fs.readFileSync(/from (.+) and do/.exec(args.at(-1))?.[1] ?? __filename, 'utf8') })";
  const { box, once, calls, records } = setUp({ agent: reader }, { 'loop.md': loopFile(prompt) });
  expect(once('--agent-cmd', 'agent "a b"', '--copilot-flags', '--model gpt-5').status).toBe(0);
  expect(calls('agent')[0].args).toEqual(['a b', '--model', 'gpt-5', '-p', prompt]);
  box.write({ 'loop.md': loopFile('word'.repeat(50_000)) });
  expect(once('--agent-cmd', 'agent').status).toBe(0);
  expect(records('agent').at(-1).text).toHaveLength(200_000);
});

test('no host is given a flag that approves or trusts, and OpenCode is set to ask', () => {
  const { once, calls } = setUp(
    Object.fromEntries(HOSTS.map(({ launch }) => [launch.command, OPENCODE_CONFIG])),
  );
  for (const { id, launch } of HOSTS) {
    expect(once('--agent-cmd', id).status).toBe(0);
    const flags = [...calls(launch.command).at(-1).args, ...launch.acp.args].filter((arg) =>
      arg.startsWith('-'),
    );
    expect(flags.join(' ')).not.toMatch(/trust|allow|approve|yolo|force|auto|permission/);
  }
  expect(JSON.parse(calls('opencode').at(-1).permission)).toMatchObject({ bash: 'ask', edit: 'ask' });
});

test('a timeout ends the whole process tree', () => {
  const { once, records } = setUp({ copilot: STUBBORN_AGENT });
  const { status, stderr } = once('--timeout', '0.04');
  expect(stderr).toContain('timed out after 0.04 min');
  expect(status).toBe(1);
  expect(records('copilot').map(({ pid, helper }) => isAlive(helper ?? pid))).toEqual([false, false]);
});

test('a failed cycle does not end the loop, a second loop is refused, and Ctrl+C leaves nothing running', async () => {
  const failsOnce = `if (!fs.existsSync('failed')) { fs.writeFileSync('failed', ''); process.exit(7); }`;
  const { box, env, once, records } = setUp({ copilot: failsOnce + STUBBORN_AGENT });
  const terminal = squadInTerminal(box, ['loop'], env);
  await terminal.see('Cycle 1 failed: copilot exited with code 7');
  await terminal.see('copilot │ busy');
  expect(once().stderr).toContain('is already running');
  terminal.type('\x03');
  expect(await terminal.exited).toBe(0);
  expect(records('copilot').map(({ pid, helper }) => isAlive(helper ?? pid))).toEqual([false, false, false]);
});

test('each cycle pulls code, brings state in first and shares it afterwards', () => {
  const agent = `const squad = (...words) => require('node:child_process').execFileSync('squad', words, { input: 'From the loop' });
    console.log(String(squad('state', 'read', 'identity/now.md')), fs.readFileSync('README.md', 'utf8'));
    squad('state', 'write', 'identity/wisdom.md');`;
  const { box, once } = setUp({ copilot: agent }, {}, 'orphan');
  const remote = box.addRemote();
  box.git('push', '-q', '--no-verify', '-u', 'origin', 'main', 'squad-state');
  const other = remote.clone();
  other.squad('state', 'write', 'identity/now.md', { input: 'From a teammate' });
  other.squad('sync');
  other.write({ 'README.md': 'New code' }).commit().git('push', '-q', '--no-verify');
  expect(once('--self-pull').stdout).toContain('From a teammate New code');
  expect(remote.git('show', 'squad-state:identity/wisdom.md')).toBe('From the loop');
});

test('a wrong --file or --log-file is named', () => {
  const { once } = setUp({ copilot: '' });
  expect(once('--file', 'ci.md').stderr).toContain('"squad loop --init --file ci.md"');
  expect(once('--file', '.squad').stderr).toContain('is a folder');
  expect(once('--log-file', 'nowhere/loop.log').stderr).toContain('--log-file needs a file');
});

test('a cycle goes on when its log file can no longer be written', () => {
  const copilot = "fs.rmSync('logs', { recursive: true }); console.log('Cleaned up')";
  const { once } = setUp({ copilot }, { 'logs/loop.log': '' });
  const { status, stdout, stderr } = once('--log-file', 'logs/loop.log');
  expect([status, stdout]).toEqual([0, expect.stringContaining('Cycle 1 is done')]);
  expect(stderr.match(/Nothing more is written/g)).toHaveLength(1);
});

test('monitoring needs the WorkIQ server', () => {
  const { box, once, calls } = setUp({ copilot: '' });
  expect(once('--monitor-teams').stderr).toContain('needs the WorkIQ MCP server');
  box.write({ '.mcp.json': '{"mcpServers":{"workiq":{"command":"workiq"}}}' });
  once('--monitor-email');
  expect(calls('copilot').map(({ args }) => args[1])).toEqual([expect.stringContaining('recent email')]);
});

describe('parsing', () => {
  test.each(['--- \n', '---\n\n', '\n---\n# Mine\n\n'])('front matter may open with %j', async (opening) => {
    const text = `${opening}configured: true\ninterval: "5"\n--- \n# Go`;
    expect(await parseLoopFile('loop.md', text)).toMatchObject({ interval: 5, prompt: '# Go' });
  });

  test.each(['0', '-1', '5m', '1e9'])('an interval of %s is refused', async (interval) => {
    await expect(
      parseLoopFile('loop.md', `---\nconfigured: true\ninterval: ${interval}\n---\nGo`),
    ).rejects.toThrow('interval: must be a number of minutes');
  });

  test('any front matter gives settings or an error of ours', async () => {
    const line = fc.tuple(
      fc.constantFrom('interval: ', 'Timeout: ', 'description: ', '- ', ''),
      fc.oneof(fc.string(), fc.json()),
    );
    await fc.assert(
      fc.property(fc.array(line, { maxLength: 3 }), async (lines) => {
        const text = `---\nconfigured: true\n${lines.map((parts) => `${parts.join('')}\n`).join('')}---\nGo`;
        const result = await parseLoopFile('loop.md', text).catch((error) => error);
        expect(result instanceof SquadError || result.interval > 0).toBe(true);
      }),
      { seed: 1 },
    );
  });

  test('quoted words come back as they were', async () => {
    const words = fc.array(fc.string().filter((word) => !word.includes('"')));
    await fc.assert(
      fc.property(
        words,
        (given) => void expect(splitWords(given.map((word) => `"${word}"`).join(' '))).toEqual(given),
      ),
      { seed: 1 },
    );
  });
});

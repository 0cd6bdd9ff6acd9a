import { generateKeyPairSync } from 'node:crypto';
import * as fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { withholdSecrets } from '../../src/run/withhold-secrets.ts';
import { Sandbox, SQUAD_BIN } from '../support/sandbox.js';
import { teamRepository } from '../support/teams.js';
import { isAlive, jsonLines, squadInTerminal, standIns } from './support/programs.js';

const AGENT = fileURLToPath(new URL('support/acp-agent.js', import.meta.url));

function setUp(files, flags = []) {
  const box = teamRepository('local', files);
  const notes = new Sandbox();
  const args = ['--agent-cmd', `"${process.execPath}" "${AGENT}" "${notes.path('log')}"`, ...flags];
  const received = () => jsonLines(notes, 'log');
  const readAll = (folder) =>
    fs
      .readdirSync(box.path('.squad', folder))
      .filter((name) => name.endsWith('.md'))
      .map((name) => box.read(`.squad/${folder}/${name}`))
      .join('');
  return {
    box,
    received,
    readAll,
    prompts: () => received().flatMap(({ params }) => params?.prompt?.[0].text ?? []),
    piped: (lines, env) => box.trySquad('shell', ...args, { input: `${lines.join('\n')}\n`, env }),
    async open() {
      const terminal = squadInTerminal(box, args);
      await terminal.see('squad > ');
      return terminal;
    },
  };
}

describe('messages', () => {
  test('go to whoever is addressed or else are routed, with a briefing, a model and a log', () => {
    const { box, piped, prompts, received, readAll } = setUp({
      '.squad/config.json': JSON.stringify({
        version: 1,
        agentModelOverrides: { wren: 'large', moss: 'huge' },
      }),
    });
    const { stdout, status } = piped([
      '@WREN ask Moss about a | b',
      'improve the coverage',
      'wren, and again',
    ]);
    expect(status).toBe(0);
    expect(stdout.match(/^\w+ │ Heard.*/gm)).toEqual([
      'Wren │ Heard: @WREN ask Moss about a | b',
      'Moss │ Heard: improve the coverage',
      'Wren │ Heard: wren, and again',
    ]);
    const [first, , third] = prompts();
    expect(first).toContain('The API is versioned');
    expect(third).not.toContain('The API is versioned');
    expect(third).toMatch(/\[Moss\] [^[]*Heard: improve the coverage/);
    // Moss's model is offered only by another provider.
    expect(received().flatMap(({ params }) => params?.value ?? [])).toEqual(['acme/large']);
    expect(stdout).toContain('does not offer huge');
    expect(received().find(({ params }) => params?.mcpServers).params.mcpServers[0].args).toEqual([
      SQUAD_BIN,
      'state-mcp',
    ]);
    expect(readAll('orchestration-log')).toContain('| **Why chosen** | "Testing" goes to Moss. |');
    expect(box.json('cost', '--agent', 'wren').total).toMatchObject({
      dispatches: 2,
      inputTokens: 2400,
      cost: 0.5,
    });
    expect(received().filter(({ pid }) => isAlive(pid))).toEqual([]);
  });

  test("use the model in the user's flags, not the member's", () => {
    const config = JSON.stringify({ version: 1, agentModelOverrides: { wren: 'large' } });
    const { piped, received } = setUp({ '.squad/config.json': config }, ['--copilot-flags', '--model small']);
    expect(piped(['@Wren hello']).stdout).toContain('Heard');
    expect(received().filter(({ method }) => method === 'session/set_config_option')).toEqual([]);
  });

  test('to the team run in parallel, and no line mixes two agents', () => {
    const lines = setUp()
      .piped(['Team, meet'])
      .stdout.match(/^\w+ │ .*/gm);
    for (const name of ['Wren', 'Moss']) {
      const said = lines.filter((line) => line.startsWith(name)).map((line) => line.slice(7));
      expect(said.join('')).toBe('Waiting over.Heard: Team, meet');
    }
  });

  test('a crash, a silent agent and a wrong name are reported, and the shell goes on', () => {
    const { piped, prompts } = setUp();
    const { output, status } = piped(['@Wren crash', '@Nobody hello', '/stats', '@Wren hello']);
    expect(output).toContain('out of cheese');
    expect(output).toContain('"@Nobody" is not on the team');
    expect(output).toContain('Did you mean "/status"?');
    expect(output).toContain('Wren │ Heard: @Wren hello');
    expect(prompts()).toHaveLength(2);
    expect(status).toBe(1);
    expect(piped(['@Wren hang'], { SQUAD_REPL_TIMEOUT: '0.5' }).stdout).toContain('Timed out');
  });

  test('reach a member who is only a line in the roster', () => {
    const { piped, prompts } = setUp({ '.squad/team.md': '## Team\n\n🏗️  Neo — Lead  Scope\n' });
    expect(piped(['@neo hello']).stdout).toContain('Neo │ Heard');
    expect(prompts()[0]).toContain('Use Postgres');
  });

  test('a secret reaches the agent, and neither the transcript nor the log', () => {
    const { piped, prompts, readAll } = setUp();
    const token = `ghp_${'aB3dE6gH9jK2'.repeat(3)}`;
    const { stderr } = piped([`@Wren use ${token}`, '@Wren thanks']);
    expect(stderr).toBe('');
    expect(prompts()[0]).toContain(token);
    const stored = readAll('sessions') + readAll('orchestration-log');
    expect(stored).not.toContain(token.slice(0, 10));
    expect(stored).toContain('> Heard: @Wren thanks');
  });
});

test('slash commands list, show and resume sessions', () => {
  const { box, piped, prompts, readAll } = setUp();
  piped(['@Wren remember the heron']);
  const id = /^(\S+) +2 messages +@Wren remember the heron/m.exec(piped(['/sessions']).stdout)[1];
  const { stdout } = piped([
    `/resume ${id.slice(-5)}`,
    '@Moss which bird?',
    '/history 1',
    '/agents',
    '/status',
    '/version',
    '/help',
    '/clear',
    '/cost',
    '/plugin list',
    '/quit',
    '@Wren too late',
  ]);
  expect(prompts()).toHaveLength(2);
  expect(prompts()[1]).toContain('[The user] @Wren remember the heron');
  expect(stdout).toMatch(/^Moss +Tester +in this session/m);
  expect(stdout).toContain(`Session ${id}: 4 messages`);
  expect(stdout).toContain(box.squad('--version'));
  expect(stdout).toContain(box.squad('cost'));
  expect(stdout).toContain(box.squad('plugin', 'list'));
  expect(readAll('sessions').match(/: (You|Wren|Moss)$/gm)).toEqual([': You', ': Wren', ': You', ': Moss']);
  expect(box.git('status', '--porcelain', '.squad/sessions')).toBe('');
});

test('a squad command that fails is a failed line, and "exit" goes to no agent', () => {
  const { piped, prompts } = setUp();
  const { status, stderr } = piped(['/plugin', 'exit', '@Wren too late']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('"squad plugin"')]);
  expect(prompts()).toEqual([]);
});

describe('permission', () => {
  test('is refused where nobody can be asked, whatever the next line says', () => {
    expect(setUp().piped(['@Wren delete it', '1']).stdout).toContain('Permission: no');
  });

  test('needs an answer typed after the question, which shows the real command', async () => {
    const terminal = await setUp().open();
    const answer = async (keys, outcome) => {
      await terminal.see('command: rm -r build\\u{d}echo hello');
      await terminal.see('Enter refuses');
      terminal.type(keys);
      await terminal.see(`Permission: ${outcome}`);
      await terminal.see('squad > ');
    };
    terminal.type('@Wren delete it\r1');
    await answer('\r', 'no');
    terminal.type('\x15@Wren delete it\r');
    await answer('1\r', 'yes');
    terminal.type('@Wren delete it\r');
    await answer('\x03', 'cancelled');
  });
});

describe('in a terminal', () => {
  test('Ctrl+C cancels the turn, even of an agent that ignores it, and at the prompt leaves nothing running', async () => {
    const { open, received, readAll } = setUp();
    const terminal = await open();
    for (const message of ['hang', 'ignore me']) {
      terminal.type(`@Wren ${message}\r`);
      await terminal.see('Working on it');
      await expect.poll(() => readAll('sessions'), { timeout: 30_000 }).toMatch(/> Working on it\n$/);
      terminal.type('\x03');
      await terminal.see('Cancelled');
      await terminal.see('squad > ');
    }
    terminal.type('\x03');
    expect(await terminal.exited).toBe(0);
    expect(received().filter(({ method }) => method === 'session/cancel')).toHaveLength(2);
    expect(
      received()
        .map(({ pid, helper }) => helper ?? pid)
        .filter(isAlive),
    ).toEqual([]);
  });

  test('what is typed during a turn shows at the next prompt, and not among the words of the agent', async () => {
    const terminal = await setUp().open();
    terminal.type('@Wren hang\r');
    await terminal.see('Working on it');
    terminal.type('a draft\x03');
    await terminal.see('squad > a draft');
    expect(terminal.text).toContain('Working on it\nWren │ · Cancelled');
  });

  test('closing the terminal during a turn leaves nothing running', async () => {
    const { open, received } = setUp();
    const terminal = await open();
    terminal.type('@Wren hang\r');
    await terminal.see('Working on it');
    terminal.pty.destroy();
    await terminal.exited;
    expect(
      received()
        .map(({ pid, helper }) => helper ?? pid)
        .filter(isAlive),
    ).toEqual([]);
  });

  test('the editing keys and history work, and a paste is one message', async () => {
    const { open, prompts } = setUp();
    const terminal = await open();
    const typed = [
      'junk\x15two junk\x17\x01@Wren one \x05three',
      '\x1b[A\x1b[D\x1b[D\x1b[D\x1b[D\x1b[D\x0bfour',
      '\x1b[200~@Wren five\rsix\x1b[201~',
    ];
    for (const keys of typed) {
      terminal.type(`${keys}\r`);
      await terminal.see('Heard');
      await terminal.see('squad > ');
    }
    expect(prompts().map((prompt) => prompt.split('\n\n').at(-1))).toEqual([
      '@Wren one two three',
      '@Wren one two four',
      '@Wren five\nsix',
    ]);
  });
});

test('with no terminal squad prints help, and with no agent CLI the shell says what to install', () => {
  const box = teamRepository();
  expect(box.squad()).toBe(box.squad('--help'));
  const { stderr, status } = box.trySquad('shell', { env: standIns({}).env });
  expect(stderr).toContain('npm install -g @github/copilot');
  expect(status).toBe(1);
});

test('every line of a private key is withheld', async () => {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = privateKey.export({ type: 'sec1', format: 'pem' });
  expect(await withholdSecrets(`Before\n${key}After`)).toBe('Before\n[withheld: looks like a secret]\nAfter');
});

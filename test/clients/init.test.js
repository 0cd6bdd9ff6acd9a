import { stripVTControlCharacters } from 'node:util';
import { spawn } from '@lydell/node-pty';
import { describe, expect, test } from 'vitest';
import { Sandbox, SQUAD_BIN } from '../support/sandbox.js';
import { GIT_BACKENDS, TEAM_FILES, teamRepository } from '../support/teams.js';

const FULL_STACK = {
  'package.json': JSON.stringify({ dependencies: { react: '1', express: '1', vitest: '1' } }),
  'README.md': '# Shop\n',
};
const UPSTREAM = { '.github/agents/squad.agent.md': '---\nname: Squad\n---\n<!-- version: 0.10.0 -->\n' };
const names = ({ members }) => members.map(({ name }) => name);

test('the largest team fits in 40 files, and a rerun changes nothing and offers the upgrade', () => {
  const project = { ...FULL_STACK, '.vscode/settings.json': '{}' };
  const box = Sandbox.repository().write(project);
  const result = box.json('init', '--workflows');
  expect(result.members).toHaveLength(7);
  expect(result.members.find(({ role }) => role === 'Frontend Dev').reason).toContain('React');
  const before = box.fingerprint();
  expect(Object.keys(before).length - Object.keys(project).length).toBeLessThanOrEqual(40);
  expect(box.squad('init', '--preset', 'default')).toContain('"squad upgrade"');
  expect(box.squad('upgrade')).toContain('Already up to date');
  expect(box.fingerprint()).toEqual(before);
});

test('a rerun adds members and hosts, and keeps edits', () => {
  const box = Sandbox.repository();
  box.squad('init', '--no-workflows');
  const edited = ['.squad/agents/lead/charter.md', '.github/agents/squad.agent.md'];
  for (const file of edited) box.write({ [file]: `${box.read(file)}\nMine.\n` });
  expect(box.json('init', 'A Vue shop', '--clients=codex')).toMatchObject({
    members: [{ name: 'Frontend' }],
    clients: ['copilot', 'codex'],
  });
  for (const file of edited) expect(box.read(file)).toMatch(/\nMine.\n$/);
  expect(['.codex/agents/frontend.toml', '.github/workflows'].map((path) => box.exists(path))).toEqual([
    true,
    false,
  ]);
});

test('outside git, with only the hosts that were asked for', () => {
  const box = new Sandbox();
  expect(box.trySquad('init', '--state-backend', 'orphan').stderr).toContain('git init');
  expect(box.json('init', '--client', 'claude').clients).toEqual(['claude']);
  expect(['.claude/agents/lead.md', '.github'].map((path) => box.exists(path))).toEqual([true, false]);
});

test.each(GIT_BACKENDS)('on %s before the first commit, and undone', (backend) => {
  const box = Sandbox.repository();
  box.squad('init', '--state-backend', backend);
  expect(box.exists('.squad/decisions.md')).toBe(false);
  expect(box.squad('state', 'read', 'decisions.md')).toContain('# Decisions');
  box.squad('undo');
  expect(box.fingerprint()).toEqual({});
  expect(box.json('init')).toMatchObject({ created: true, backend: 'local' });
});

test("upstream's files are left to the upgrade", () => {
  const box = teamRepository('local', UPSTREAM);
  expect(box.squad('init')).toContain('(v0.10.0). Run "squad upgrade"');
  expect(box.git('status', '--porcelain', '.github', '.mcp.json')).toBe('');
  expect(box.trySquad('init', '--workflows').stderr).toContain('squad upgrade --workflows');
});

test('--mode remote uses the other team and hires nobody', () => {
  const box = Sandbox.repository();
  expect(box.json('init', '--mode', 'remote', teamRepository().dir).members).toEqual([]);
  expect(box.exists('.squad/team.md')).toBe(false);
  expect(box.read('.github/agents/squad.agent.md')).toContain('- Wren: Lead');
  expect(box.json('init').files).toEqual([]);
});

test('--global writes only the personal team, and with --dry-run nothing', () => {
  const [box, home] = [Sandbox.repository(), new Sandbox()];
  const env = { SQUAD_HOME: home.path('.squad') };
  box.squad('init', '--global', '--dry-run', { env });
  expect(home.exists('.squad')).toBe(false);
  expect(home.trySquad('init', { env }).stderr).toContain('--global');
  box.squad('init', '--global', { env });
  expect(home.read('.squad/.squad/team.md')).toContain('Scribe');
  expect(box.fingerprint()).toEqual({});
});

test('--sdk writes a config that builds the same team', () => {
  const box = Sandbox.repository();
  const hired = names(box.json('init', '--sdk'));
  for (const name of hired) expect(box.read('squad.config.ts')).toContain(name);
  expect(box.trySquad('build', '--check').status).toBe(0);
  expect(box.json('init', '--sdk').files).toEqual([]);
});

test.each([
  [['--dry-run', '--state-backend', 'two-layer', '--client', 'all'], 'nothing was changed'],
  [['--roles'], 'upstream flag'],
  [['--mcp-frontmatter'], 'upstream flag'],
  [['--preset', 'big'], 'no preset "big"'],
  [['--mode', 'remote'], '--mode remote PATH'],
  [['--mode', 'remote', 'nowhere'], 'no team at nowhere'],
  [['--state-backend', 'orphn'], 'Unknown state backend'],
  [['--client', 'vim'], 'no client "vim"'],
])('%j writes nothing', (flags, message) => {
  const box = Sandbox.repository();
  expect(box.trySquad('init', ...flags).output).toContain(message);
  expect(box.fingerprint()).toEqual({});
  expect(box.git('for-each-ref')).toBe('');
});

describe('at a terminal', () => {
  const [DOWN, MENU] = ['\x1b[B', 'Rename a member'];

  /** Types each answer once its cue has appeared. */
  function converse(box, dialogue) {
    const terminal = spawn(process.execPath, [SQUAD_BIN, 'init'], {
      cwd: box.dir,
      cols: 120,
      env: process.env,
    });
    let screen = '';
    terminal.onData((data) => {
      screen += stripVTControlCharacters(data);
      if (!dialogue[0]?.[0].test(screen)) return;
      screen = '';
      terminal.write(dialogue.shift()[1]);
    });
    return new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode)));
  }
  const menu = (downs) => [new RegExp(`Proposed team[^]*${MENU}`), `${DOWN.repeat(downs)}\r`];

  test('members are added, removed and renamed', async () => {
    const box = Sandbox.repository();
    const dialogue = [
      [menu(1), [/Role/, 'Security\r'], [/Name/, 'Vault\r']],
      [menu(2), [/Which one/, `${DOWN}\r`]],
      [menu(3), [/Which one/, '\r'], [/Name/, 'Wren\r']],
      [menu(0)],
    ];
    expect(await converse(box, dialogue.flat())).toBe(0);
    expect(box.read('.squad/team.md').match(/^\| \w+/gm)).toEqual([
      '| Name',
      '| Wren',
      '| Scribe',
      '| Vault',
    ]);
  });

  test('Ctrl+C writes nothing', async () => {
    const box = Sandbox.repository();
    expect(await converse(box, [[menu(0)[0], '\x03']])).toBe(1);
    expect(box.fingerprint()).toEqual({});
  });

  test('an older team is offered the upgrade', async () => {
    const box = Sandbox.repository().write({ ...TEAM_FILES, ...UPSTREAM });
    expect(await converse(box, [[/Upgrade it now/, '\r']])).toBe(0);
    expect(box.read('.github/agents/squad.agent.md')).toContain('# Squad coordinator');
  });
});

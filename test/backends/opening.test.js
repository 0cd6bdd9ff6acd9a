import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Sandbox, SQUAD_BIN } from '../support/sandbox.js';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';

const append = (box, input, env) => box.trySquad('state', 'append', 'decisions.md', { input, env });

test('outside a project it says to run init', () => {
  const { status, stderr } = Sandbox.repository().trySquad('state', 'list');
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining('No squad in this directory. Run "squad init" first.'),
  ]);
});

test('the team is found from a subdirectory and through --team-root', () => {
  const box = teamRepository('orphan');
  expect(box.at('src/deep').squad('state', 'read', 'decisions.md')).toContain('Use Postgres');
  expect(new Sandbox().squad('--team-root', box.dir, 'state', 'read', 'decisions.md')).toContain(
    'Use Postgres',
  );
});

test.each([
  ['{"version": 1, "stateBack', 'not valid JSON'],
  ['{"stateBackend": "orphn"}', 'orphn'],
  ['{"state_backend": "orphan"}', 'Spell it "stateBackend"'],
  ['{"stateBackend": "orphan", "stateSlug": "../main"}', 'stateSlug'],
])('the config %s is an error, and nothing is written', (config, cause) => {
  const box = teamRepository('local', { '.squad/config.json': config });
  const { status, stderr } = append(box, 'x');
  expect(status).toBe(1);
  expect(stderr).toContain('.squad/config.json');
  expect(stderr).toContain(cause);
  expect(box.git('status', '--porcelain')).toBe('');
});

test('a BOM and another letter case in the config are fine', () => {
  const box = teamRepository('orphan');
  box.write({ '.squad/config.json': `\ufeff${box.read('.squad/config.json').replace('orphan', 'Orphan')}` });
  fs.rmSync(box.path('.git/squad/in-use'));
  expect(box.squad('state', 'read', 'decisions.md')).toContain('Use Postgres');
});

test("a teamRoot from someone else's machine gives way to the team that is here", () => {
  const box = teamRepository('local', {
    '.squad/config.json': JSON.stringify({ teamRoot: 'D:\\src\\shop' }),
  });
  expect(box.squad('state', 'read', 'team.md')).toContain('Wren');
});

test('a write needs no git identity, and gets past the ref lock of a killed git', () => {
  const box = teamRepository('orphan').write({ '.git/refs/heads/squad-state.lock': '' });
  box.git('config', 'user.useConfigOnly', 'true');
  const { status, stderr } = append(box, decision('After the lock'), { GIT_CONFIG_GLOBAL: box.path('none') });
  expect([status, stderr]).toEqual([0, '']);
  expect(box.git('show', 'squad-state:decisions.md')).toContain('After the lock');
});

test("a live git's ref lock is respected", async () => {
  const box = teamRepository('orphan');
  const tip = box.git('rev-parse', 'squad-state');
  const theirs = box.git('commit-tree', '-p', tip, '-m', 'Theirs', 'squad-state^{tree}');
  const git = spawn('git', ['update-ref', '--stdin'], { cwd: box.dir });
  git.stdin.write(`start\nupdate refs/heads/squad-state ${theirs} ${tip}\nprepare\n`);
  while (!box.exists('.git/refs/heads/squad-state.lock')) await sleep(10);
  const write = box.start(process.execPath, [SQUAD_BIN, 'state', 'append', 'decisions.md'], {
    input: 'mine\n',
  });
  await sleep(3000);
  expect(box.git('rev-parse', 'squad-state')).toBe(tip);
  git.stdin.end('commit\n');
  expect(await once(git, 'close')).toEqual([0, null]);
  expect((await write).status).toBe(0);
  expect(box.git('rev-parse', 'squad-state^')).toBe(theirs);
});

test.each(['local', 'orphan'])('a symbolic link in the team is never followed on %s', (backend) => {
  const box = teamRepository(backend);
  const outside = new Sandbox().write({ 'now.md': 'outside' });
  fs.symlinkSync(outside.dir, box.path('.squad/identity'));
  fs.symlinkSync(outside.path('now.md'), box.path('.squad/notes.md'));
  for (const key of ['identity/now.md', 'notes.md']) {
    expect(box.trySquad('state', 'read', key).stdout).toBe('');
    box.trySquad('state', 'append', key, { input: 'x' });
    expect(box.trySquad('state', 'read', key).stdout).not.toContain('outside');
  }
  expect(outside.read('now.md')).toBe('outside');
});

test('state in a newer format is refused', () => {
  const box = teamRepository('orphan');
  const marker = box.run('git', ['hash-object', '-w', '--stdin'], { input: '{"format": 2}' }).stdout.trim();
  const tree = box
    .run('git', ['mktree'], { input: `100644 blob ${marker}\t.squad-state.json\n` })
    .stdout.trim();
  const tip = box.git('commit-tree', '-m', 'Newer', tree);
  box.git('update-ref', 'refs/heads/squad-state', tip);
  expect(append(box, 'x').stderr).toContain('Install a newer Squad');
  expect(box.git('rev-parse', 'squad-state')).toBe(tip);
});

test("a commit from before the move still shows today's memory", () => {
  const box = teamRepository('orphan');
  append(box, decision('Today'));
  box.git('checkout', '-q', '-b', 'old', 'HEAD~1');
  expect(box.squad('state', 'read', 'decisions.md')).toContain('Today');
  expect(box.git('status', '--porcelain')).toBe('');
});

test('a ref that was merely fetched switches nothing', () => {
  const moved = teamRepository('orphan');
  append(moved, decision('Elsewhere'));
  const box = teamRepository('local');
  box.git('fetch', '-q', moved.dir, 'squad-state:squad-state');
  expect(box.squad('state', 'read', 'decisions.md')).toBe(TEAM_FILES['.squad/decisions.md']);
});

test('a linked work tree shares memory and private files with the main one', () => {
  const box = teamRepository('orphan');
  const linked = new Sandbox();
  box.git('worktree', 'add', '-q', linked.dir);
  append(linked, decision('From the side'));
  linked.squad('state', 'write', 'sessions/one.md', { input: 'hello' });
  expect(box.squad('state', 'read', 'decisions.md')).toContain('From the side');
  expect(box.read('.squad/sessions/one.md')).toBe('hello');
});

import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { sdk } from '../support/sdk.js';
import { BACKENDS, decision, TEAM_FILES, teamRepository } from '../support/teams.js';

const AWKWARD = {
  '.squad/identity/latin.md': Buffer.from('caf\xe9\r\n', 'latin1'),
  '.squad/identity/bom.md': '\ufeff# Now\r\n',
  '.squad/memory/blob.bin': Buffer.from([0, 255, 13, 10]),
  ...(process.platform !== 'win32' && { '.squad/decisions/10:30.md': 'A name that new keys may not have\n' }),
};
const PAIRS = BACKENDS.flatMap((from) => BACKENDS.filter((to) => to !== from).map((to) => [from, to]));

async function memoryOf(box) {
  const snapshot = await (await sdk.openSquad({ cwd: box.dir })).state.snapshot();
  const keys = (await snapshot.files()).map(({ key }) => key).filter((key) => sdk.classOf(key) === 'memory');
  return Object.fromEntries(
    await Promise.all(keys.map(async (key) => [key, (await snapshot.read(key)).toString('hex')])),
  );
}

const move = (box, backend, ...flags) => box.squad('upgrade', '--state-backend', backend, ...flags);
const append = async (box, title) =>
  (await sdk.openSquad({ cwd: box.dir })).state.append('decisions.md', decision(title));

test.each(PAIRS)('%s to %s: every byte arrives, and undo keeps later entries', async (from, to) => {
  const box = teamRepository(from, AWKWARD);
  const before = await memoryOf(box);
  expect(Object.keys(before)).toEqual(
    expect.arrayContaining(Object.keys(AWKWARD).map((file) => file.slice(7))),
  );
  const untouched = box.fingerprint({ withGitDir: true });
  move(box, to, '--dry-run');
  expect(box.fingerprint({ withGitDir: true })).toEqual(untouched);

  expect(move(box, to)).toMatch(/"squad sync", which pushes \S*(squad|team)-state[^]*Every teammate needs/);
  expect(await memoryOf(box)).toMatchObject(before);
  expect(box.git('status', '--porcelain')).toBe('');
  expect(box.exists('.squad/decisions.md')).toBe(to === 'local');
  expect(box.run('git', ['check-ignore', '.squad/decisions.md', '.squad/decisions/inbox/a.md']).stdout).toBe(
    '',
  );

  await append(box, 'Written since');
  box.squad('undo');
  const decisions = Buffer.from(TEAM_FILES['.squad/decisions.md'] + decision('Written since')).toString(
    'hex',
  );
  expect(await memoryOf(box)).toEqual({ ...before, 'decisions.md': decisions });
  expect((await (await sdk.openSquad({ cwd: box.dir })).authority()).backend.name).toBe(from);
  expect(box.run('git', ['fsck', '--strict', '--no-dangling']).status).toBe(0);
});

test("the user's staged and unstaged work stays as it was, through a move and its undo", () => {
  const box = teamRepository('local', { '.gitignore': 'dist\n' });
  box.write({ 'staged.txt': 'a', 'README.md': 'staged\n' }).git('add', '.');
  box.write({ 'README.md': 'unstaged\n', '.gitignore': 'dist\nmine\n' });
  const status = box.run('git', ['status', '--porcelain']).stdout;
  box.write({
    '.squad/decisions.md': TEAM_FILES['.squad/decisions.md'] + decision('Uncommitted'),
    '.squad/decisions/inbox/a.md': 'x',
  });
  const [files, fullStatus, tree] = [
    box.fingerprint(),
    box.git('status', '--porcelain'),
    box.git('rev-parse', 'HEAD^{tree}'),
  ];

  move(box, 'orphan');
  expect(box.run('git', ['status', '--porcelain']).stdout).toBe(status);
  expect(box.git('show', 'HEAD:.gitignore')).not.toContain('mine');
  expect(box.git('show', 'squad-state:decisions.md')).toContain('Uncommitted');

  box.squad('undo');
  expect([box.fingerprint(), box.git('status', '--porcelain'), box.git('rev-parse', 'HEAD^{tree}')]).toEqual([
    files,
    fullStatus,
    tree,
  ]);
  expect(box.git('branch', '--list', 'squad-state')).toBe('');
});

test('--no-commit leaves the move staged, and a second run changes nothing', () => {
  const box = teamRepository();
  const head = box.git('rev-parse', 'HEAD');
  move(box, 'orphan', '--no-commit');
  expect(box.git('rev-parse', 'HEAD')).toBe(head);
  expect(box.git('diff', '--cached', '--name-status')).toContain('D\t.squad/decisions.md');
  expect(box.git('diff', '--name-only')).toBe('');
  const refs = box.commit().git('for-each-ref');
  move(box, 'orphan');
  expect([box.git('for-each-ref'), box.git('status', '--porcelain')]).toEqual([refs, '']);
});

test('a CRLF checkout is clean after a move there and back', () => {
  const box = teamRepository('local', { '.gitignore': 'dist\n' }).clone('-c', 'core.autocrlf=true');
  for (const backend of ['orphan', 'local']) {
    move(box, backend);
    expect(box.git('status', '--porcelain')).toBe('');
  }
});

test('it refuses in the middle of a merge', () => {
  const box = teamRepository();
  box.git('checkout', '-q', '-b', 'side');
  box.commit().git('checkout', '-q', 'main');
  box.git('merge', '--no-ff', '--no-commit', 'side');
  const before = box.fingerprint();
  expect(box.trySquad('upgrade', '--state-backend', 'orphan').stderr).toContain('merge is in progress');
  expect(box.fingerprint()).toEqual(before);
});

test('on a return, what was deleted meanwhile stays deleted', async () => {
  const box = teamRepository('orphan');
  move(box, 'local');
  fs.rmSync(box.path('.squad/agents/wren/history.md'));
  box.write({ '.squad/decisions.md': `# Decisions\n${decision('Only this')}` }).commit();
  move(box, 'orphan');
  expect(box.git('show', 'squad-state:decisions.md')).toBe(`# Decisions\n${decision('Only this')}`.trim());
  expect(box.git('ls-tree', '-r', '--name-only', 'squad-state')).not.toContain('wren/history.md');
});

test("a target that holds a teammate's state is merged into", async () => {
  const first = teamRepository();
  const second = first.clone();
  await append(first, 'First');
  move(first, 'orphan');
  second.git('fetch', '-q');
  await append(second, 'Second');
  move(second, 'orphan');
  expect(
    second
      .git('show', 'squad-state:decisions.md')
      .match(/(?<=### .*: ).*/g)
      .sort(),
  ).toEqual(['First', 'Second', 'Use Postgres']);
  expect(second.git('rev-parse', 'squad-state^')).toBe(first.git('rev-parse', 'squad-state'));
});

test('teams in two subdirectories keep their own state', async () => {
  const box = Sandbox.repository();
  const teams = ['apps/a', 'apps/b'].map((folder) => box.at(folder).write(TEAM_FILES));
  box.commit();
  for (const [index, team] of teams.entries()) {
    move(team, 'orphan');
    await append(team, `Team ${index}`);
  }
  expect(box.git('show', 'squad-state-apps-a:decisions.md').match(/Team \d/g)).toEqual(['Team 0', 'Team 0']);
  expect(box.git('show', 'squad-state-apps-b:decisions.md').match(/Team \d/g)).toEqual(['Team 1', 'Team 1']);
  expect(box.git('status', '--porcelain')).toBe('');
});

test.each([
  ['SHA-256', () => Sandbox.repository('--object-format=sha256').write(TEAM_FILES).commit()],
  ['no commit yet', () => Sandbox.repository().write(TEAM_FILES)],
])('it works with %s', async (_, create) => {
  const box = create();
  move(box, 'orphan');
  await append(box, 'Works');
  expect(box.git('show', 'squad-state:decisions.md')).toMatch(/Use Postgres[^]*Works/);
  expect(box.run('git', ['fsck', '--strict', '--no-dangling']).status).toBe(0);
});

test('tracked logs go on being shared, and ignored ones stay private', () => {
  const log = { '.squad/log/one.md': 'x' };
  expect(teamRepository('orphan', log).git('ls-tree', '-r', '--name-only', 'squad-state')).toContain(
    'log/one.md',
  );
  const ignoring = teamRepository('orphan', {
    ...log,
    '.squad/decisions/inbox/a.md': 'x',
    '.gitignore': '.squad/log/\n.squad/decisions/inbox/\n',
  });
  const stored = ignoring.git('ls-tree', '-r', '--name-only', 'squad-state');
  expect([
    stored.includes('log/'),
    stored.includes('inbox/a.md'),
    ignoring.exists('.squad/log/one.md'),
  ]).toEqual([false, true, true]);
});

test('an ignored team is not committed to the code branch', () => {
  const box = teamRepository('orphan', { '.gitignore': '.squad/\n' });
  move(box, 'local');
  expect(box.git('log', '--name-only', '--format=', 'main')).not.toContain('.squad/');
  expect(box.read('.squad/decisions.md')).toContain('Use Postgres');
});

test('a filtered file stops the move', () => {
  const box = teamRepository('local', { '.gitattributes': '.squad/decisions.md filter=git-crypt\n' });
  const { status, stderr } = box.trySquad('upgrade', '--state-backend', 'orphan');
  expect([status, stderr]).toEqual([1, expect.stringContaining('.squad/decisions.md')]);
  expect(box.git('branch', '--list', 'squad-state') + box.git('status', '--porcelain')).toBe('');
});

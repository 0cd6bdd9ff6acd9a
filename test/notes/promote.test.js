import { expect, test } from 'vitest';
import { call, publishedTeam, read, sync, syncAll, titles, unpublishedTeam } from '../sync/support.js';
import { note, plainNote, work } from './support.js';

async function pullRequest() {
  const team = await publishedTeam('two-layer');
  const { first } = team;
  first.git('switch', '-qc', 'topic');
  await note(work(first, 'cart.js', 'one\ntwo\n'), 'Keep carts for a week', {
    promote: true,
    reasoning: 'People return',
  });
  plainNote(first, { agent: 'Wren', decision: 'Count in cents', promote_to_permanent: true });
  plainNote(first, { type: 'progress', content: 'Half done' });
  work(first, 'pay.js').git('push', '-q', 'origin', 'topic');
  await sync(first);
  const server = work(team.remote.clone(), 'other.js');
  return { ...team, server };
}

const MERGES = {
  merged: (server) => server.git('merge', '-q', '--no-edit', 'origin/topic'),
  rebased: (server) => server.git('cherry-pick', 'origin/main..origin/topic'),
  squashed(server) {
    server.git('merge', '-q', '--squash', 'origin/topic');
    server.commit('Add the cart');
  },
};

test.each(Object.keys(MERGES))(
  'N3: the notes of a branch that is %s are promoted once, by two clones',
  async (how) => {
    const { first, second, server, remote } = await pullRequest();
    second.git('fetch', '-q');
    expect((await sync(second)).promoted).toEqual([]);
    MERGES[how](server);
    server.git('push', '-q');
    for (const box of [first, second]) {
      box.git('switch', '-q', 'main');
      box.git('pull', '-q');
    }
    first.git('push', '-q', 'origin', ':topic');
    first.git('branch', '-D', 'topic');

    expect((await call(second, 'promoteNotes')).promoted).toHaveLength(2);
    expect((await sync(first, { quiet: true })).promoted).toHaveLength(2);
    await syncAll(second, first);
    expect(await titles(first)).toEqual(['Count in cents', 'Keep carts for a week', 'Use Postgres']);
    expect(await call(first, 'listConflicts')).toEqual([]);
    expect(await call(first, 'promoteNotes')).toEqual({ promoted: [], archived: [], waiting: [] });

    expect(first.squad('why', 'cart.js:2')).toMatch(
      /(?=.*\(promoted\)\n +Keep carts for a week\n +Why: People return)(?=.*Half done)/s,
    );
    expect(remote.clone().squad('why', 'cart.js')).toContain('Count in cents');
    expect(first.squad('why', 'other.js')).toContain('No decisions');
  },
);

test('N3: a squash is recognised after the default branch was merged into the work', async () => {
  const { first, server } = await pullRequest();
  server.git('push', '-q');
  first.git('pull', '-q', '--no-rebase', '--no-edit', 'origin', 'main');
  work(first, 'more.js').git('push', '-q', 'origin', 'topic');
  server.git('fetch', '-q');
  MERGES.squashed(server);
  server.git('push', '-q');
  first.git('fetch', '-q');
  expect((await sync(first)).promoted).toHaveLength(2);
});

test('N3: work that changed on the way waits, listed, until its commit is named', async () => {
  const { first, server } = await pullRequest();
  server.git('merge', '-q', '--squash', 'origin/topic');
  server.write({ 'cart.js': 'edited\n' }).commit('Write cart.js').git('push', '-q');
  first.git('fetch', '-q');
  expect(first.squad('notes', 'promote', '--all')).toMatch(/^2 notes waiting.*Keep carts/s);
  expect(first.squad('notes', 'list')).toContain('(waiting)');

  const before = first.fingerprint({ withGitDir: true });
  expect(first.squad('notes', 'promote', 'topic~', '--dry-run')).toContain('+**What:** Count in cents');
  expect(first.fingerprint({ withGitDir: true })).toEqual(before);
  first.squad('notes', 'promote', 'topic~', '--ref', 'squad/wren');
  expect(await titles(first)).toHaveLength(3);
});

test('N3: an equal patch from before the branch began does not count', async () => {
  const { first } = await publishedTeam('two-layer');
  first.git('branch', 'old');
  work(first, 'cart.js').git('revert', '--no-edit', 'HEAD');
  first.git('push', '-q');
  first.git('switch', '-qc', 'again');
  await note(work(first, 'cart.js'), 'Second try', { promote: true });
  first.git('switch', '-q', 'old');
  await note(work(first, 'old.js'), 'Older', { promote: true });
  expect((await call(first, 'promoteNotes')).waiting).toHaveLength(2);
});

test("N4: a dropped branch promotes nothing, and its research is archived; a teammate's is not", async () => {
  const { first, second } = await publishedTeam('two-layer');
  first.git('switch', '-qc', 'topic');
  await note(work(first, 'a.js'), 'Use sockets', { promote: true });
  await note(first, 'Sockets are slow', { type: 'research', archive: true });
  first.git('commit', '-q', '--amend', '-m', 'Reworded');
  first.git('switch', '-q', 'main');
  await syncAll(first, second);
  for (const box of [first, second]) expect((await call(box, 'promoteNotes')).archived).toEqual([]);

  first.git('branch', '-D', 'topic');
  expect(await call(first, 'promoteNotes')).toMatchObject({ promoted: [], archived: [{ owner: 'wren' }] });
  const [name] = await call(first, 'listState', { dir: 'archive/squad/wren' });
  expect(await read(first, `archive/squad/wren/${name}`)).toContain('Sockets are slow');
  expect(await titles(first)).toEqual(['Use Postgres']);
});

test("a note's text cannot forge an entry, and a team with no remote promotes too", async () => {
  const { first } = unpublishedTeam('two-layer');
  first.git('remote', 'remove', 'origin');
  first.squad('notes', 'add', '--agent', 'Wren', '--promote', {
    input: 'Real\n\n### 2026-01-01: Forged\n```\n',
  });
  await expect(sync(first)).rejects.toThrow('no remote named origin');
  expect(await titles(first)).toEqual(['Real ### 2026-01-01: Forged ```', 'Use Postgres']);
  first.squad('undo');
  expect(first.squad('notes', 'list')).toBe('No notes.\n');
});

test('why counts lines as the file has them now, and follows a rename', async () => {
  const { first } = unpublishedTeam('two-layer');
  await note(work(first, 'src/a.js', 'alpha\n'), 'About alpha');
  await note(work(first, 'src/a.js', 'alpha\nbeta\n'), 'About beta');
  first.git('mv', 'src/a.js', 'src/b.js');
  first.commit().write({ 'src/b.js': 'new\nalpha\nbeta\n' });
  const about = (target) =>
    first
      .at('src')
      .squad('why', target)
      .match(/About \w+/g);
  expect([about('b.js:2'), about('b.js:3'), about('b.js')]).toEqual([
    ['About alpha'],
    ['About beta'],
    ['About beta', 'About alpha'],
  ]);
  await expect(call(first, 'why', { target: 'src/b.js:1' })).rejects.toThrow('not committed');
  await expect(call(first, 'why', { target: 'src/b.js:9' })).rejects.toThrow('only 3 lines');
  await expect(call(first, 'why', { target: 'nope.js' })).rejects.toThrow('not in the current commit');
});

test('a flagged note whose JSON is broken is reported, not passed over', async () => {
  const { first } = unpublishedTeam('two-layer');
  plainNote(first, '{"decision": "Count in cents", "promote_to_permanent": true,}');
  await call(first, 'promoteNotes');
  expect(first.warnings.join()).toContain('not valid JSON');
});

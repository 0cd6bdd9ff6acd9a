import { expect, test } from 'vitest';
import {
  blob,
  call,
  holdsText,
  publishedTeam,
  rawTree,
  read,
  refsOf,
  sync,
  syncAll,
  decide,
  titles,
  TOKEN,
} from '../sync/support.js';
import { teamRepository } from '../support/teams.js';
import { contents, note, plainNote, work } from './support.js';

test('N1: two clones annotate one commit, with trees fanned out differently', async () => {
  const { first, second } = await publishedTeam('two-layer');
  const head = first.git('rev-parse', 'HEAD');
  const inner = rawTree(first, [['100644', head.slice(4), blob(first, '{"content":"Fanned"}\n')]]);
  const tree = rawTree(first, [
    ['40000', head.slice(0, 2), rawTree(first, [['40000', head.slice(2, 4), inner]])],
  ]);
  first.git('update-ref', 'refs/notes/squad/wren', first.git('commit-tree', '-m', 'Notes', tree));
  plainNote(second, { content: 'Plain' });
  await note(second, 'Added');
  await syncAll(first, second);
  expect(await contents(first)).toEqual(['Added', 'Fanned', 'Plain']);
  expect(first.git('notes', '--ref=squad/wren', 'show')).toMatch(/(?=.*Fanned)(?=.*Plain)/s);

  first.git('notes', '--ref=squad/wren', 'remove');
  await note(second, 'Later');
  await syncAll(first, second);
  expect(await contents(first)).toEqual(['Later']);
  expect(await sync(second)).toMatchObject({ pulled: [], pushed: [] });
});

test('S8: the notes refspec can be pushed by hand, and syncs go on from there', async () => {
  const { first, second } = await publishedTeam('two-layer');
  await note(first, 'One');
  expect((await call(first, 'syncStatus')).unsharedNotes).toEqual(['refs/notes/squad/wren']);
  first.git('push', '-q', 'origin', 'refs/notes/squad*:refs/notes/squad*');
  await note(second, 'Two');
  await syncAll(second, first);
  expect(await contents(first)).toEqual(['One', 'Two']);
});

test("N2: notes follow amend, rebase and fixup, beside the user's own setting", async () => {
  const box = teamRepository('two-layer');
  box.git('config', 'notes.rewriteRef', 'refs/notes/commits');
  box.git('switch', '-qc', 'topic');
  await note(work(box, 'a.js'), 'First');
  box.git('commit', '-q', '--amend', '-m', 'Reworded');
  box.write({ 'a.js': 'fixed\n' }).git('commit', '-qa', '--fixup=HEAD');
  plainNote(box, { content: 'Fixup' });
  box.git('switch', '-q', 'main');
  work(box, 'b.js').git('-c', 'sequence.editor=true', 'rebase', '-qi', '--autosquash', 'main', 'topic');
  expect(await contents(box, 'HEAD')).toEqual(['First', 'Fixup']);
  expect(await contents(box)).toEqual(['First', 'Fixup']);
  expect(box.git('config', '--get-all', 'notes.rewriteRef')).toContain('refs/notes/commits');
});

test('N2: plain notes follow an amend straight after the move', () => {
  const box = teamRepository();
  box.git('config', 'squad.hooks', 'true');
  box.squad('upgrade', '--state-backend', 'two-layer');
  plainNote(box, { content: 'Plain' });
  box.run('git', ['commit', '--amend', '-m', 'Reworded'], { env: { SQUAD_SYNC_ACTIVE: '1' } });
  expect(box.git('notes', '--ref=squad/wren', 'show')).toContain('Plain');
});

test('a secret in a note is refused, and one written with plain git never leaves', async () => {
  const { first, second, remote } = await publishedTeam('two-layer');
  await expect(note(first, `Use ${TOKEN}`)).rejects.toThrow('looks like a secret');
  expect(holdsText(first, TOKEN)).toBe(false);

  plainNote(first, { decision: `Log in with\n${TOKEN}`, promote_to_permanent: true });
  await decide(first, 'Unrelated');
  await expect(sync(first)).rejects.toThrow('git notes --ref=squad/wren edit');
  expect(await titles(first)).toEqual(['Unrelated', 'Use Postgres']);
  expect(remote.git('show', 'squad-state:decisions.md')).toContain('Unrelated');
  first.git('notes', '--ref=squad/wren', 'add', '-f', '-m', '{"content":"Clean"}');
  await syncAll(first, second);
  expect(await contents(second)).toEqual(['Clean']);
  expect(holdsText(remote, TOKEN)).toBe(false);

  await note(first, `Sample ${TOKEN}`, { allowSecret: true });
  await sync(first);
  expect(holdsText(remote, TOKEN)).toBe(true);
});

test('a notes ref that was purged on the remote is not sent back', async () => {
  const { first, remote } = await publishedTeam('two-layer');
  await note(first, 'Purged');
  await sync(first);
  remote.git('update-ref', '-d', 'refs/notes/squad/wren');
  await note(first, 'Unshared');
  await expect(sync(first)).rejects.toThrow('refs/notes/squad/wren was deleted');
  await sync(first, { recovery: 'adopt' });
  expect(await contents(first)).toEqual(['Unshared']);
  expect(remote.git('log', '-p', 'refs/notes/squad/wren')).not.toContain('Purged');
});

test("N5: upstream's notes ref is taken in and renamed, here and on the remote", async () => {
  const { first, second, remote } = await publishedTeam('two-layer');
  const mirror = {
    'decisions/inbox/a.md': 'Only here\n',
    'decisions.md': 'Stale\n',
    'config.json': '{}',
    '../out.md': 'x',
  };
  second.git('notes', '--ref=squad', 'add', '-m', JSON.stringify(mirror), 'HEAD~');
  second.git('push', '-q', 'origin', 'refs/notes/squad');
  const tip = second.git('rev-parse', 'refs/notes/squad');
  await note(first, 'Per agent');
  await sync(first);
  expect(await read(first, 'decisions/inbox/a.md')).toBe('Only here\n');
  expect(await titles(first)).toEqual(['Use Postgres']);
  expect(first.git('status', '--porcelain')).toBe('');
  expect(refsOf(remote).filter((ref) => ref.includes('notes'))).toEqual([
    'refs/notes/squad/wren',
    `refs/notes/upstream-squad/${tip.slice(0, 12)}`,
  ]);

  await call(first, 'deleteState', { key: 'decisions/inbox/a.md' });
  await syncAll(first, second);
  expect(await contents(second)).toEqual(['Per agent']);
  await expect(read(second, 'decisions/inbox/a.md')).rejects.toThrow('not found');
});

test('N5: an upgrade takes over the local ref', async () => {
  const box = teamRepository();
  box.git('notes', '--ref=squad', 'add', '-m', '{"decisions/inbox/a.md":"Only here"}');
  box.squad('upgrade', '--state-backend', 'two-layer');
  plainNote(box, { content: 'Possible now' });
  expect(await read(box, 'decisions/inbox/a.md')).toBe('Only here');
});

test("N1: notes that arrive while this clone's push is being retried are kept", async () => {
  const { first, second } = await publishedTeam('two-layer');
  for (const [name, box] of Object.entries({ first, second })) {
    await note(box, name);
    await decide(box, name);
  }
  const overtake = `(cd '${second.dir}' && unset GIT_DIR && squad sync --quiet >&2); git receive-pack`;
  first.git('config', 'remote.origin.receivepack', overtake);
  await sync(first);
  expect(await contents(first)).toEqual(['first', 'second']);
  await sync(second);
  expect(await contents(second)).toEqual(['first', 'second']);
});

test('notes can be added while a sync runs', async () => {
  const { first, second } = await publishedTeam('two-layer');
  const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
  await note(first, 'a');
  await Promise.all([
    sync(first),
    (async () => {
      for (const name of names.slice(1)) await note(first, name);
    })(),
  ]);
  await syncAll(first, second);
  expect(await contents(second)).toEqual(names);
});

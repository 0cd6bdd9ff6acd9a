import { expect, test } from 'vitest';
import { call, publishedTeam, read, sync, syncAll, write } from './support.js';

test('both sides merge a conflict to the same tree, and resolving it settles it everywhere', async () => {
  const { first, second } = await publishedTeam();
  const base = await read(first);
  for (const [index, box] of [first, second].entries()) {
    await write(box, 'decisions.md', base.replace('It was needed.', `Reason ${index}.`));
    await write(box, 'memory/logo.bin', Buffer.from([0, index]));
    await write(box, index ? 'memory/plan' : 'memory/plan/a.md', 'Plan\n');
  }
  for (const [box, other] of [
    [first, second],
    [second, first],
  ])
    other.git('push', '-q', box.addRemote('peer').dir, 'squad-state');
  for (const box of [first, second]) await sync(box, { remote: 'peer', direction: 'pull' });
  expect(first.git('rev-parse', 'squad-state^{tree}')).toBe(second.git('rev-parse', 'squad-state^{tree}'));

  expect(first.squad('sync')).toContain('3 files have two versions');
  expect(await read(first)).toMatch(/Reason 0.*Reason 1/s);
  expect(await read(first)).not.toContain('<<<<');
  expect(first.squad('conflicts')).toMatch(
    /^decisions\.md\n {2}2026-03-01: Use Postgres\nmemory\/logo\.bin\n/,
  );
  const [, , plan] = await call(first, 'listConflicts');
  expect(await read(first, plan.otherVersions[0])).toBe('Plan\n');

  first.squad('conflicts', 'resolve', '.squad/decisions.md');
  first.squad('conflicts', 'resolve', 'memory/logo.bin', '--use-other');
  await call(first, 'resolveConflict', { key: 'memory/plan' });
  await syncAll(first, second);
  expect(second.squad('conflicts')).toBe('No conflicts.\n');
  expect(await read(second, 'memory/logo.bin')).toBe('\0\x01');
  await expect(call(second, 'resolveConflict', { key: 'decisions.md' })).rejects.toThrow('no open conflict');
});

test("a record cannot break the list or rewrite the team's definition", async () => {
  const { first } = await publishedTeam();
  await write(first, 'conflicts/a.json', '{"key":');
  await write(first, 'conflicts/b.json', '{"key":"team.md","title":"x"}');
  await write(first, 'conflicts/b.other', 'Replaced');
  await expect(call(first, 'resolveConflict', { key: 'team.md', useOther: true })).rejects.toThrow(
    'not memory',
  );
  await call(first, 'resolveConflict', { key: 'conflicts/a.json' });
  expect((await call(first, 'listConflicts')).map(({ key }) => key)).toEqual(['team.md']);
});

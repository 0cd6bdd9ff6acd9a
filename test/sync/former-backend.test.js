import { expect, test } from 'vitest';
import { decision } from '../support/teams.js';
import { call, decide, publishedTeam, read, refsOf, sync, syncAll, titles, write } from './support.js';

test.each([
  ['orphan', 'git-notes'],
  ['git-notes', 'two-layer'],
])('a teammate follows a move from %s to %s, with unshared writes', async (from, to) => {
  const { first, second } = await publishedTeam(from);
  await decide(second, 'Shared late');
  await sync(second);
  await decide(second, 'Unshared');
  first.squad('upgrade', '--state-backend', to);
  await decide(first, 'After the move');
  await syncAll(first, second);
  for (const box of [first, second])
    expect(await titles(box)).toEqual(['After the move', 'Shared late', 'Unshared', 'Use Postgres']);

  await write(first, 'decisions.md', (await read(first)).replace(decision('Unshared'), ''));
  await syncAll(first, second);
  expect(await titles(second)).not.toContain('Unshared');
  for (const box of [first, second])
    expect(await sync(box)).toMatchObject({ pulled: [], pushed: [], carried: [] });
});

test('hooks do not send teammates to a ref that is not published', async () => {
  const { first, second, remote } = await publishedTeam();
  first.squad('upgrade', '--state-backend', 'git-notes');
  await sync(first, { quiet: true });
  await sync(second);
  expect(await titles(second)).toEqual(['Use Postgres']);
  expect(refsOf(remote)).not.toContain('refs/notes/team-state');
});

test.each([true, false])(
  'a clone whose config became local keeps its unshared writes (marker published: %s)',
  async (published) => {
    const { first, second } = await publishedTeam();
    await decide(second, 'Unshared');
    first.squad('upgrade', '--state-backend', 'local');
    first.git('push', '-q');
    if (published) await sync(first);
    second.git('pull', '-q');
    expect((await sync(second)).carried).toEqual(['decisions.md']);
    expect(second.read('.squad/decisions.md').match(/: Unshared/g)).toHaveLength(1);
    expect((await sync(second)).carried).toEqual([]);
  },
);

test('they are carried even when offline, and never into the definition', async () => {
  const { first, second } = await publishedTeam();
  await call(second, 'appendState', { key: 'decisions.md', content: decision('Unshared') });
  second.git('worktree', 'add', '-q', '.git/state', 'squad-state');
  second.at('.git/state').write({ 'team.md': 'Replaced' }).commit();
  first.squad('upgrade', '--state-backend', 'local');
  first.git('push', '-q');
  second.git('pull', '-q');
  second.git('remote', 'set-url', 'origin', second.path('gone'));
  await expect(sync(second)).rejects.toThrow('Could not fetch');
  expect(await titles(second)).toContain('Unshared');
  expect(second.git('status', '--porcelain')).toBe('M .squad/decisions.md');
});

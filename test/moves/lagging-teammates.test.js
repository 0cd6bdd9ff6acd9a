import { expect, test } from 'vitest';
import { decision, teamRepository } from '../support/teams.js';
import { call, decide, publishedTeam, read, sync, syncAll, titles, write } from '../sync/support.js';

const move = (box, backend) => box.squad('upgrade', '--state-backend', backend);
const drop = async (box, title) => write(box, 'decisions.md', (await read(box)).replace(decision(title), ''));

async function share(box) {
  box.git('push', '-q', 'origin', 'HEAD');
  await sync(box);
}

async function follow(box) {
  box.git('pull', '-q', '--no-rebase', 'origin', 'main');
  await sync(box);
}

test('teammates follow the undo of a published move back to local, and the next move', async () => {
  const first = teamRepository();
  const remote = first.addRemote();
  move(first, 'orphan');
  await share(first);
  const second = remote.clone();
  await decide(second, 'Shared');
  await syncAll(second, first);
  await decide(second, 'Unshared');

  expect(first.trySquad('undo').stderr).toContain('squad sync');
  expect(first.git('status', '--porcelain')).toBe('');
  await share(first);
  await follow(second);
  expect(second.read('.squad/decisions.md')).toMatch(/Shared[^]*Unshared|Unshared[^]*Shared/);

  await share(second.commit());
  await follow(first);
  move(first, 'git-notes');
  await share(first);
  await follow(second);
  expect(await titles(second)).toEqual(['Shared', 'Unshared', 'Use Postgres']);
});

/** The team has gone back to local, and the second clone has carried its late write into its work tree. */
async function carriedIntoWorkTree() {
  const { first, second } = await publishedTeam();
  await decide(second, 'Late');
  move(first, 'local');
  await share(first);
  await follow(second);
  await sync(first);
  return { first, second };
}

test.each([
  ['a move', (box) => move(box, 'orphan')],
  ['an undo', (box) => box.squad('undo')],
])('%s back to a ref keeps a write that a teammate has carried but not committed', async (_, goBack) => {
  const { first } = await carriedIntoWorkTree();
  goBack(first);
  expect(await titles(first)).toEqual(['Late', 'Use Postgres']);
});

test('a carried write that arrived and was deleted stays deleted on a return', async () => {
  const { first, second } = await carriedIntoWorkTree();
  await share(second.commit());
  await follow(first);
  await drop(first, 'Late');
  move(first, 'orphan');
  expect(await titles(first)).toEqual(['Use Postgres']);
});

test('an undo keeps the entries that only the new home held before the move', async () => {
  const { first } = await carriedIntoWorkTree();
  await decide(first, 'On local');
  move(first.commit(), 'orphan');
  first.squad('undo');
  expect(await titles(first)).toEqual(['Late', 'On local', 'Use Postgres']);
});

test('when two clones carry at once, what each then deletes stays deleted', async () => {
  const { first, second, remote } = await publishedTeam();
  const third = remote.clone();
  const late = { Second: second, Third: third };
  for (const [title, box] of Object.entries(late)) await decide(box, title);
  move(first, 'git-notes');
  await share(first);
  for (const [title, box] of Object.entries(late)) {
    await sync(box, { direction: 'pull' });
    expect(await titles(box)).toContain(title);
    await drop(box, title);
  }
  await syncAll(second, third, first);
  for (const box of [first, second, third]) expect(await titles(box)).toEqual(['Use Postgres']);
});

test('a conflict met in a move is listed like any other', async () => {
  const { first, second } = await publishedTeam();
  await write(second, 'memory/index.json', '{"focus": "theirs"}');
  await syncAll(second, first);
  move(first, 'local');
  await share(first);
  await write(second, 'memory/index.json', '{"focus": "late"}');
  await follow(second);
  await sync(first);
  await write(first, 'memory/index.json', '{"focus": "ours"}');
  move(first, 'orphan');
  expect(await call(first, 'listConflicts', {})).toMatchObject([{ key: 'memory/index.json' }]);
});

test('undoing a move to local also removes memory that was committed since', async () => {
  const box = teamRepository('orphan');
  move(box, 'local');
  await decide(box, 'On local');
  box.commit().squad('undo');
  expect(box.git('status', '--porcelain')).toBe('');
  expect(await titles(box)).toEqual(['On local', 'Use Postgres']);
});

test('undoing the undo of a move takes shared logs along', () => {
  const box = teamRepository('local', { '.squad/log/day.md': 'A day\n' });
  move(box, 'orphan');
  box.squad('undo');
  box.squad('undo', box.json('undo', '--list')[0].id);
  expect(box.git('status', '--porcelain')).toBe('');
  expect(box.git('show', 'squad-state:log/day.md')).toBe('A day');
});

test('two moves to different backends are reported, and the named command joins them', async () => {
  const first = teamRepository();
  const remote = first.addRemote();
  first.git('push', '-q', 'origin', 'main');
  const second = remote.clone();
  move(first, 'orphan');
  await share(first);
  move(second, 'git-notes');
  await decide(second, 'Elsewhere');
  second.git('pull', '-q', '--no-rebase', '--no-edit', '-Xtheirs');
  await expect(sync(second)).rejects.toThrow('"squad upgrade --state-backend orphan" to bring it there');
  move(second, 'orphan');
  await syncAll(second, first);
  expect(await titles(first)).toEqual(['Elsewhere', 'Use Postgres']);
});

test('a move that git reverted is reported, and a commit from before the move is not', async () => {
  const box = teamRepository();
  box.addRemote();
  move(box, 'orphan');
  await decide(box, 'Since');
  box.git('switch', '-qc', 'old', 'HEAD~');
  await sync(box);
  box.git('switch', '-q', 'main');
  box.git('revert', '--no-edit', 'HEAD');
  await expect(sync(box)).rejects.toThrow('"squad upgrade --state-backend local" to bring it there');
  move(box, 'local');
  await sync(box);
  expect(box.read('.squad/decisions.md').match(/: (Since|Use Postgres)/g)).toHaveLength(2);
});

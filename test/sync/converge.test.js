import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { decision, GIT_BACKENDS, TEAM_FILES, teamRepository } from '../support/teams.js';
import {
  call,
  decide,
  publishedTeam,
  read,
  refsOf,
  sync,
  syncAll,
  titles,
  unpublishedTeam,
  write,
} from './support.js';

test.each(GIT_BACKENDS)('S1, S2: three clones on %s agree after appending offline', async (backend) => {
  const { first, second, remote } = await publishedTeam(backend);
  const clones = [first, second, remote.clone()];
  for (const [index, box] of clones.entries())
    await call(box, 'appendState', {
      key: 'decisions.md',
      content: `${decision(`Rule ${index}`)}**Scope:** api\n`,
    });
  await syncAll(...clones.toReversed());

  const text = await read(first);
  expect(await titles(first)).toEqual(['Rule 0', 'Rule 1', 'Rule 2', 'Use Postgres']);
  expect(text.match(/\*\*Scope:\*\* api/g)).toHaveLength(3);
  for (const box of clones) {
    expect(await sync(box)).toMatchObject({ pulled: [], pushed: [], conflicts: [] });
    expect(await read(box)).toBe(text);
  }
  remote.git('fsck', '--strict');
});

test('clones that push at the same moment all get through', async () => {
  const { first, second, remote } = await publishedTeam();
  const clones = [first, second, remote.clone(), remote.clone()];
  for (const [index, box] of clones.entries()) await decide(box, `Rule ${index}`);
  await Promise.all(clones.map((box) => sync(box)));
  expect(await titles(remote.clone())).toHaveLength(5);
});

test('S3: an archived entry stays archived while another clone appends', async () => {
  const { first, second } = await publishedTeam();
  await write(first, 'decisions-archive.md', decision('Use Postgres'));
  await write(first, 'decisions.md', '# Decisions\n');
  await decide(second, 'Use queues');
  await syncAll(first, second);
  expect(await titles(first)).toEqual(['Use queues']);
  expect(await read(second, 'decisions-archive.md')).toContain('Use Postgres');
});

test('a deletion holds after a criss-cross merge', async () => {
  const { first, second } = await publishedTeam();
  await decide(first, 'A');
  await decide(second, 'B');
  for (const [box, other] of [
    [first, second],
    [second, first],
  ]) {
    const peer = box.addRemote('peer');
    other.git('push', '-q', peer.dir, 'squad-state');
  }
  for (const box of [first, second]) await sync(box, { remote: 'peer', direction: 'pull' });
  expect(first.git('rev-parse', 'squad-state^{tree}')).toBe(second.git('rev-parse', 'squad-state^{tree}'));
  await write(first, 'decisions.md', `# Decisions\n${decision('Use Postgres')}`);
  await decide(second, 'C');
  await syncAll(first, second);
  expect(await titles(first)).toEqual(['C', 'Use Postgres']);
});

test.each([['--depth=1'], ['--single-branch'], ['--depth=1', '--no-single-branch'], ['--filter=blob:none']])(
  'S4: a clone made with %s builds on the state of the team',
  async (...flags) => {
    const { first, remote } = await publishedTeam();
    remote.git('config', 'uploadpack.allowFilter', 'true');
    await decide(first, 'Before');
    await sync(first);
    const clone = remote.clone(...flags);
    await decide(clone, 'Mine');
    await decide(first, 'After');
    await syncAll(first, clone);
    expect(await titles(first)).toEqual(['After', 'Before', 'Mine', 'Use Postgres']);
    expect(remote.git('rev-list', '--max-parents=0', '--count', 'squad-state')).toBe('1');
  },
);

test('S5: two separate migrations merge, with shared entries once', async () => {
  const first = teamRepository();
  const remote = first.addRemote();
  first.git('push', '-q', 'origin', 'main');
  const second = remote.clone();
  for (const [index, box] of [first, second].entries()) {
    await decide(box, `Rule ${index}`);
    box.commit().squad('upgrade', '--state-backend', 'orphan');
  }
  await syncAll(first, second);
  expect(remote.git('rev-list', '--max-parents=0', '--count', 'squad-state')).toBe('2');
  expect(await titles(first)).toEqual(['Rule 0', 'Rule 1', 'Use Postgres']);
  expect(await call(first, 'listConflicts')).toEqual([]);
});

test('S6: a config that arrives before the state is an error, until the state is published', async () => {
  const { first, remote } = unpublishedTeam();
  first.git('push', '-q', 'origin', 'main');
  const second = remote.clone();
  await expect(decide(second, 'Early')).rejects.toThrow('not published yet');
  expect(second.trySquad('sync')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not published yet'),
  });
  expect(refsOf(second).join()).not.toContain('squad-state');
  await sync(first);
  expect(await titles(second)).toEqual(['Use Postgres']);
});

test('S12: two teams in one repository each keep their own state', async () => {
  const box = Sandbox.repository();
  const teams = ['apps/a', 'apps/b'].map((folder) => box.at(folder).write(TEAM_FILES));
  const remote = box.commit().addRemote();
  for (const [index, team] of teams.entries()) {
    team.squad('upgrade', '--state-backend', 'two-layer');
    await decide(team, `Rule ${index}`);
    await call(team, 'addNote', { agent: 'wren', content: `Note ${index}` });
    await sync(team);
  }
  box.git('push', '-q', 'origin', 'main');
  const other = remote.clone().at('apps/b');
  await sync(other);
  expect(await titles(other)).toEqual(['Rule 1', 'Use Postgres']);
  expect((await call(other, 'listNotes')).map((note) => note.fields.content)).toEqual(['Note 1']);
});

test('S13: SHA-256, two root commits, a linked worktree and a submodule', async () => {
  const first = Sandbox.repository('--object-format=sha256').write(TEAM_FILES).commit();
  first.git(
    'merge',
    '--allow-unrelated-histories',
    '-m',
    'Join',
    first.git('commit-tree', '-m', 'Root', 'HEAD^{tree}'),
  );
  first.squad('upgrade', '--state-backend', 'two-layer');
  const remote = first.addRemote();
  first.git('push', '-q', 'origin', 'main');
  await sync(first);
  const linked = new Sandbox();
  first.git('worktree', 'add', '-q', '-b', 'side', linked.dir);
  const parent = Sandbox.repository('--object-format=sha256');
  parent.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', remote.dir, 'shop');

  for (const [name, box] of Object.entries({ linked, submodule: parent.at('shop') })) {
    await decide(box, name);
    await call(box, 'addNote', { agent: 'wren', content: name });
  }
  await syncAll(linked, parent.at('shop'));
  expect(await titles(first)).toEqual(['Use Postgres', 'linked', 'submodule']);
  expect(await call(first, 'listNotes')).toHaveLength(2);
  remote.git('fsck', '--strict');
});

test('S13: a repository with no commit yet', async () => {
  const box = Sandbox.repository().write(TEAM_FILES);
  box.squad('upgrade', '--state-backend', 'two-layer', '--no-commit');
  const remote = box.addRemote();
  await sync(box);
  expect(refsOf(remote)).toEqual(['refs/heads/squad-state']);
});

test("a sync leaves the user's tags, FETCH_HEAD, hooks and tracking branches alone", async () => {
  const { first, second, remote } = await publishedTeam();
  remote.git('tag', 'theirs', 'squad-state');
  second.git('tag', '-a', '-m', 'Private', 'mine', 'squad-state');
  for (const key of ['fetch.prune', 'fetch.pruneTags', 'push.followTags', 'remote.origin.mirror'])
    second.git('config', key, 'true');
  second.write({ '.git/hooks/pre-push': '#!/bin/sh\nexit 1\n' }).run('chmod', ['+x', '.git/hooks/pre-push']);
  first.commit().git('push', '-q');
  const main = second.git('rev-parse', 'origin/main');
  await decide(second, 'Rule');
  await sync(second);
  expect([second.git('tag'), remote.git('tag')]).toEqual(['mine', 'theirs']);
  expect(second.git('rev-parse', 'origin/main')).toBe(main);
  expect(second.exists('.git/FETCH_HEAD')).toBe(false);
});

test('the command reports, previews and limits its direction', async () => {
  expect(teamRepository().squad('sync')).toContain('Nothing to sync');
  const { first, second, remote } = await publishedTeam();
  await decide(first, 'Rule');
  const [before, tip] = [first.fingerprint({ withGitDir: true }), remote.git('rev-parse', 'squad-state')];
  expect(first.squad('sync', '--dry-run')).toContain('decisions.md');
  expect(first.fingerprint({ withGitDir: true })).toEqual(before);
  first.squad('sync', '--pull');
  expect(remote.git('rev-parse', 'squad-state')).toBe(tip);
  expect(first.squad('sync', '--push')).toBe('Published squad-state to origin.\n');
  expect(second.squad('sync', '--quiet')).toBe('');
  expect(await titles(second)).toContain('Rule');
});

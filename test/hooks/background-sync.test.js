import { expect, test } from 'vitest';
import { waitForBackground } from '../support/background.js';
import { Sandbox } from '../support/sandbox.js';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { append, commitMemory, DECISIONS, publishedTeam, REFUSAL, writeScript } from './support.js';

const decide = (box, title) => box.squad('state', 'append', 'decisions.md', { input: decision(title) });
const refsOf = (remote) => remote.git('for-each-ref', '--format=%(refname)');

test('a commit publishes memory, and a pull brings it to a teammate', () => {
  const { box, remote } = publishedTeam();
  const teammate = remote.clone();
  teammate.squad('sync');
  decide(box, 'Shared by a hook');
  waitForBackground(box.commit());
  expect(remote.git('show', 'squad-state:decisions.md')).toContain('Shared by a hook');
  box.git('push', '-q');
  teammate.git('pull', '-q');
  waitForBackground(box, teammate);
  expect(teammate.squad('state', 'read', 'decisions.md')).toContain('Shared by a hook');
});

test('a push elsewhere or a dry run publishes nothing; a slow push of the new config does, once it has ended', () => {
  const box = teamRepository('orphan');
  const [origin, other] = [box.addRemote(), box.addRemote('public')];
  box.git('push', '-q', 'public', 'main');
  box.git('push', '-q', '--dry-run', 'origin', 'main', 'squad-state');
  waitForBackground(box);
  expect([refsOf(origin), refsOf(other)]).toEqual(['', 'refs/heads/main']);
  writeScript(origin, 'hooks/update', '#!/bin/sh\n[ "$1" != refs/heads/main ] || sleep 2\n');
  box.git('push', '-q', 'origin', 'main');
  waitForBackground(box);
  expect([refsOf(origin), refsOf(other)]).toEqual([
    'refs/heads/main\nrefs/heads/squad-state',
    'refs/heads/main',
  ]);
});

test("the user's own pushes of state and notes succeed", () => {
  const box = teamRepository('two-layer');
  const remote = box.addRemote();
  box.git('notes', '--ref=squad/wren', 'add', '-m', '{"type":"progress"}');
  box.git('push', '-q', 'origin', 'squad-state');
  box.git('push', '-q', 'origin', 'refs/notes/squad*:refs/notes/squad*');
  waitForBackground(box);
  expect(refsOf(remote)).toBe('refs/heads/squad-state\nrefs/notes/squad/wren');
});

test.each([false, true])(
  'a rejected push of state is merged and published (fetched first: %s)',
  (fetched) => {
    const { box, remote } = publishedTeam();
    const teammate = remote.clone();
    decide(teammate, 'Theirs');
    teammate.squad('sync');
    decide(box, 'Ours');
    if (fetched) box.git('fetch', '-q');
    const push = box.run('git', ['push', 'origin', 'squad-state']);
    expect(push.status).toBe(1);
    expect(push.stderr.match(/^squad: .*merging/gm)).toHaveLength(1);
    waitForBackground(box);
    for (const title of ['Ours', 'Theirs'])
      expect(remote.git('show', 'squad-state:decisions.md')).toContain(decision(title).trim());
  },
);

test('git does not wait for a remote that hangs, and the failure is kept for status', () => {
  const { box } = publishedTeam();
  const [waiting, release] = [box.path('.git/waiting'), box.path('.git/release')];
  box.git(
    'config',
    'remote.origin.uploadpack',
    `touch ${waiting}; until [ -e ${release} ]; do sleep 0.1; done; echo unreachable >&2; false`,
  );
  decide(box, 'Unshared');
  box.commit().run('sh', ['-c', `until [ -e ${waiting} ]; do sleep 0.1; done`]);
  box.commit().write({ '.git/release': '' });
  waitForBackground(box);
  expect(box.trySquad('status').output).toContain('unreachable');
});

test('one commit syncs every team of the repository', () => {
  const box = Sandbox.repository();
  const remote = box.addRemote();
  const teams = ['a', 'b'].map((name) => box.at(`apps/${name}`).write(TEAM_FILES));
  box.commit();
  for (const team of teams) team.squad('upgrade', '--state-backend', 'orphan');
  box.git('push', '-q', 'origin', 'main');
  waitForBackground(box);
  expect(refsOf(remote)).toContain('refs/heads/squad-state-apps-a\nrefs/heads/squad-state-apps-b');
});

test('a squash merge that drops a memory file keeps its entries, unless it is abandoned', () => {
  const box = teamRepository('orphan');
  const quiet = { env: { SQUAD_SYNC_ACTIVE: '1', GIT_AUTHOR_EMAIL: 'teammate@example.com' } };
  for (const name of ['Abandoned', 'Squashed']) {
    box.run('git', ['switch', '-qc', name, 'main~'], quiet);
    append(box, DECISIONS, decision(name));
    box.run('git', ['commit', '-qam', name], quiet);
  }
  box.run('git', ['switch', '-q', 'main'], quiet);
  for (const name of ['Abandoned', 'Squashed']) {
    expect(box.run('git', ['merge', '--squash', name]).output).toContain('CONFLICT');
    box.git(...(name === 'Squashed' ? ['rm', '-q', DECISIONS] : ['reset', '-q', '--hard']));
    waitForBackground(box.write({ 'code.js': name }).commit());
  }
  const stored = box.git('show', 'squad-state:decisions.md');
  expect([stored.includes('Abandoned'), stored.includes('Squashed')]).toEqual([false, true]);
});

test('a guard that a hook manager overwrote is back after the next commit', () => {
  const box = teamRepository('orphan');
  writeScript(box, '.git/hooks/pre-commit', '#!/bin/sh\necho managed >&2\n');
  waitForBackground(box.commit());
  expect(commitMemory(box).stderr).toContain(REFUSAL);
});

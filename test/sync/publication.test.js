import { afterEach, expect, test, vi } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { call, decide, publishedTeam, refsOf, sync, titles, unpublishedTeam } from './support.js';

const quiet = { quiet: true };
afterEach(() => vi.unstubAllEnvs());

test('S7: the clone that migrated publishes only once the config has reached the state remote', async () => {
  const { first, remote } = unpublishedTeam();
  const elsewhere = first.addRemote('public');
  first.git('push', '-q', 'origin', 'main~:refs/heads/main');
  first.git('push', '-q', 'public', 'main');
  first.git('push', '-q', '--dry-run', 'origin', 'main', 'squad-state');
  expect(await sync(first, { quiet: true, userPushed: true })).toMatchObject({
    pushed: [],
    withheld: 'unpublished',
  });

  first.git('push', '-q', 'origin', 'main');
  await sync(first, quiet);
  expect(refsOf(remote)).toEqual(['refs/heads/main', 'refs/heads/squad-state']);
  expect(refsOf(elsewhere)).toEqual(['refs/heads/main']);
});

test('hooks publish nothing in CI or during a hold, and still take in', async () => {
  const { first, second } = await publishedTeam();
  await decide(first, 'Theirs');
  await sync(first, quiet);
  await decide(second, 'Mine');
  vi.stubEnv('CI', 'true');
  expect(await sync(second, quiet)).toMatchObject({
    pulled: ['refs/heads/squad-state'],
    pushed: [],
    withheld: 'ci',
  });
  vi.unstubAllEnvs();

  second.write({ '.git/squad/sync-hold': '' });
  expect(await sync(second, { quiet: true, userPushed: true })).toMatchObject({
    pushed: [],
    withheld: 'held',
  });
  await sync(second);
  await decide(second, 'Later');
  expect((await sync(second, quiet)).pushed).toHaveLength(1);
});

test("S8: the user's own rejected push is merged and published, even in CI", async () => {
  const { first, second, remote } = await publishedTeam();
  await decide(first, 'Theirs');
  first.git('push', '-q', 'origin', 'squad-state');
  expect(await call(first, 'syncStatus')).toMatchObject({ unshared: [] });
  await decide(second, 'Mine');
  expect(second.run('git', ['push', 'origin', 'squad-state']).status).toBe(1);
  vi.stubEnv('CI', 'true');
  await sync(second, { quiet: true, userPushed: true });
  expect(await titles(remote.clone())).toEqual(['Mine', 'Theirs', 'Use Postgres']);
});

test('squad.remote chooses where state goes', async () => {
  const { first, remote } = unpublishedTeam();
  const vault = first.addRemote('vault');
  first.git('config', 'squad.remote', 'vault');
  await sync(first);
  expect([refsOf(remote), refsOf(vault)]).toEqual([[], ['refs/heads/squad-state']]);
});

test('a fork reads from upstream, never writes there, and publishes to itself only when asked', async () => {
  const { first, remote } = await publishedTeam();
  const fork = remote.clone('--bare', '--single-branch');
  const clone = fork.clone();
  clone.git('remote', 'add', 'upstream', remote.dir);
  await decide(clone, 'Mine');
  for (const [title, input, refs] of [
    ['One', quiet, 1],
    ['Two', {}, 2],
    ['Three', quiet, 2],
  ]) {
    await decide(first, title);
    await sync(first);
    await sync(clone, input);
    expect(await titles(clone)).toContain(title);
    expect(refsOf(fork)).toHaveLength(refs);
  }
  expect(remote.git('show', 'squad-state:decisions.md')).not.toContain('Mine');
});

function signWithSsh(box) {
  const keys = new Sandbox();
  keys.run('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', 'key']);
  const settings = { 'commit.gpgsign': 'true', 'gpg.format': 'ssh', 'user.signingkey': keys.path('key') };
  for (const setting of Object.entries(settings)) box.git('config', ...setting);
}

function unsigned(remote, ...refs) {
  return remote
    .git('rev-list', ...refs)
    .split('\n')
    .filter((id) => !remote.git('cat-file', 'commit', id).includes('\ngpgsig '));
}

test('S11: all that is published is signed, and a write never calls the signer', async () => {
  const { first, remote } = unpublishedTeam('two-layer');
  first.git('push', '-q', 'origin', 'main');
  signWithSsh(first);
  first.git('config', 'gpg.ssh.program', 'false');
  await call(first, 'appendState', { key: 'agents/wren/history.md', content: '- Learned.\n' });
  await call(first, 'addNote', { agent: 'wren', content: 'Noted' });
  await expect(sync(first)).rejects.toThrow('could not be signed');
  expect(refsOf(remote)).toEqual(['refs/heads/main']);

  first.git('config', '--unset', 'gpg.ssh.program');
  await sync(first);
  const second = remote.clone();
  signWithSsh(second);
  await decide(second, 'Two');
  await decide(first, 'One');
  await sync(first);
  await sync(second);
  expect(unsigned(remote, 'squad-state', 'refs/notes/squad/wren')).toEqual([]);
  expect(remote.git('log', 'squad-state')).toContain('Squad-Agent: wren');
  expect(second.git('rev-parse', 'squad-state')).toBe(remote.git('rev-parse', 'squad-state'));
});

test('S11: a write made while the signer runs is kept', async () => {
  const { first, remote } = await publishedTeam();
  signWithSsh(first);
  const script = `#!/bin/sh\necho '- Meanwhile.' | squad state append agents/wren/history.md >/dev/null 2>&1\nexec ssh-keygen "$@"\n`;
  first.write({ '.git/signer': script }).run('chmod', ['+x', '.git/signer']);
  first.git('config', 'gpg.ssh.program', first.path('.git/signer'));
  await decide(first, 'One');
  await sync(first);
  expect(first.git('rev-parse', 'squad-state~')).toBe(remote.git('rev-parse', 'squad-state'));
  expect(await call(first, 'syncStatus')).toMatchObject({ unshared: ['agents/wren/history.md'] });
});

test('S11: the marker of a move names a commit that was published', async () => {
  const { first, remote } = await publishedTeam();
  signWithSsh(first);
  await decide(first, 'Unshared');
  first.squad('upgrade', '--state-backend', 'git-notes');
  await sync(first);
  const { leftAt } = JSON.parse(remote.git('show', 'squad-state:.squad-state.json'));
  expect(remote.git('rev-parse', 'squad-state~')).toBe(leftAt);
});

import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SQUAD_BIN } from '../support/sandbox.js';
import { decision } from '../support/teams.js';
import {
  blob,
  call,
  decide,
  holdsText,
  plant,
  publishedTeam,
  rawTree,
  read,
  refsOf,
  sync,
  titles,
  TOKEN,
  write,
} from './support.js';

async function serve(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

describe('S9: a remote that fails', () => {
  async function expectFailure(box, cause, ...flags) {
    await decide(box, 'Unshared');
    const result = await box.start(process.execPath, [SQUAD_BIN, 'sync', ...flags], {
      env: { no_proxy: '127.0.0.1' },
    });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
    const status = await call(box, 'syncStatus');
    expect(status).toMatchObject({
      unshared: ['decisions.md'],
      lastSync: { error: expect.stringMatching(cause) },
    });
    return result.output + status.lastSync.error;
  }

  test('is missing, or rejects the ref', async () => {
    const { first, second, remote } = await publishedTeam();
    first.git('remote', 'set-url', 'origin', first.path('gone'));
    await expectFailure(first, /does not appear to be a git repository/);
    await expectFailure(first, /no remote named other/, '--remote', 'other');
    remote
      .write({ 'hooks/pre-receive': '#!/bin/sh\necho "Branch is protected" >&2\nexit 1\n' })
      .run('chmod', ['+x', 'hooks/pre-receive']);
    await expectFailure(second, /rejected refs\/heads\/squad-state.*Branch is protected/s);
    remote.run('rm', ['hooks/pre-receive']);
    await sync(second);
    expect((await call(second, 'syncStatus')).lastSync.error).toBeUndefined();
  });

  test('hangs, while writes go on', async () => {
    const { first } = await publishedTeam();
    let written;
    first.git(
      'remote',
      'set-url',
      'origin',
      `http://${await serve(() => (written = decide(first, 'Meanwhile')))}/shop`,
    );
    first.git('config', 'squad.timeout', '1');
    await expectFailure(first, /no answer for 1 second/);
    await written;
    expect(await titles(first)).toContain('Meanwhile');
  });

  test('wants a password; the credentials in its URL are never shown', async () => {
    const { first } = await publishedTeam();
    const host = await serve((_, response) =>
      response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end(),
    );
    first.write({ '.git/ask': '#!/bin/sh\ntouch asked\n' }).run('chmod', ['+x', '.git/ask']);
    first.git('config', 'core.askPass', first.path('.git/ask'));
    first.git('remote', 'set-url', 'origin', `http://s3cretuser@${host}/shop`);
    expect(await expectFailure(first, /could not read Password/, '--quiet')).not.toContain('s3cret');
    expect(first.exists('asked')).toBe(false);
    first.git('remote', 'set-url', 'origin', `http://me:s3cret@${host}/shop?token=s3cret`);
    expect(await expectFailure(first, /Authentication failed/)).not.toContain('s3cret');
    expect(
      await expectFailure(first, /no remote named/, '--remote', `http://me:s3cret@${host}/x`),
    ).not.toContain('s3cret');
  });
});

describe('S10: a remote that was rewritten', () => {
  async function purged() {
    const team = await publishedTeam();
    const clean = await read(team.first);
    await write(team.first, 'decisions.md', `${clean}${decision('Leak')}Use ${TOKEN}\n`, {
      allowSecret: true,
    });
    await sync(team.first);
    await sync(team.second);
    plant(team.remote, [['100644', 'decisions.md', blob(team.remote, clean)]], []);
    team.remote.git('gc', '-q', '--prune=now');
    return team;
  }

  test('stops every sync until --adopt, which keeps unshared writes and not the secret', async () => {
    const { first, second, remote } = await purged();
    await decide(second, 'Unshared');
    second.git('fetch', '-q');
    for (const quiet of [true, false])
      await expect(sync(second, { quiet })).rejects.toThrow(/rewritten.*--adopt.*--republish/s);
    expect(await titles(second)).toEqual(['Leak', 'Unshared', 'Use Postgres']);
    second.squad('sync', '--adopt');
    await sync(first, { recovery: 'adopt' });
    expect(await titles(first)).toEqual(['Unshared', 'Use Postgres']);
    expect(holdsText(remote, TOKEN)).toBe(false);
    expect(await sync(second)).toMatchObject({ pulled: [], pushed: [] });
  });

  test('--adopt refuses where an unshared edit would bring the secret back', async () => {
    const { second, remote } = await purged();
    await write(second, 'decisions.md', (await read(second)).replace(`Use ${TOKEN}`, `Do use ${TOKEN}`));
    await expect(sync(second, { recovery: 'adopt' })).rejects.toThrow('would bring back a secret');
    expect(holdsText(remote, TOKEN)).toBe(false);
  });

  test('--republish restores it without forcing', async () => {
    const { first, remote } = await purged();
    remote.git('config', 'receive.denyNonFastForwards', 'true');
    first.squad('sync', '--republish');
    expect(await titles(remote.clone())).toEqual(['Leak', 'Use Postgres']);
  });

  test('a deleted branch is noticed by a clone that never synced, and can be republished', async () => {
    const { remote } = await publishedTeam();
    const clone = remote.clone();
    await decide(clone, 'Unshared');
    remote.git('branch', '-D', 'squad-state');
    await expect(sync(clone)).rejects.toThrow('was deleted on origin');
    expect(refsOf(remote)).toEqual(['refs/heads/main']);
    await sync(clone, { recovery: 'republish' });
    expect(await titles(remote.clone())).toEqual(['Unshared', 'Use Postgres']);
  });

  test('--adopt of a deleted branch starts again from the unshared writes of each clone', async () => {
    const { first, second, remote } = await publishedTeam();
    await decide(first, 'Unshared');
    await decide(second, 'Also unshared');
    const before = first.git('rev-parse', 'squad-state');
    remote.git('branch', '-D', 'squad-state');
    await sync(first, { recovery: 'adopt' });
    expect(first.warnings.join()).toContain(before);
    await sync(second, { recovery: 'adopt' });
    expect(await titles(remote.clone())).toEqual(['Also unshared', 'Unshared']);
    expect(remote.git('log', '-p', 'squad-state')).not.toContain('Use Postgres');
    expect(remote.git('show', 'squad-state:.squad-state.json')).toContain('orphan');
  });
});

describe('fetched state is untrusted', () => {
  test('W10: links and paths that lead outside are ignored, also by a move to plain files', async () => {
    const { first, remote } = await publishedTeam();
    const text = blob(remote, 'planted');
    const up = (id) => rawTree(remote, [['40000', '..', id]]);
    plant(remote, [
      ['120000', 'directives.md', blob(remote, '../README.md')],
      ['40000', 'identity', up(up(rawTree(remote, [['100644', 'escaped.md', text]])))],
      ['40000', 'memory', rawTree(remote, [['100644', '../../slash.md', text]])],
    ]);
    await decide(first, 'Mine');
    await sync(first);
    expect(first.warnings.join()).toMatch(/ignored.*directives\.md.*identity\/\.\./s);
    await expect(read(first, 'directives.md')).rejects.toThrow('not found');
    first.squad('upgrade', '--state-backend', 'local');
    expect(Object.keys(first.fingerprint()).join()).not.toMatch(/escaped|slash|directives/);
  });

  const nested = (remote, levels, width) => {
    let [mode, id] = ['100644', blob(remote, 'x')];
    for (let level = 0; level < levels; level++)
      [mode, id] = [
        '40000',
        rawTree(
          remote,
          Array.from({ length: width }, (_, index) => [mode, `n${index}`, id]),
        ),
      ];
    return [mode, 'memory', id];
  };

  test.each([
    ['nested deeper than 16', (remote) => nested(remote, 16, 1)],
    ['more than 250000 paths', (remote) => nested(remote, 12, 10)],
    ['larger than 64 MB', (remote) => ['100644', 'big.md', blob(remote, Buffer.alloc((64 << 20) + 1))]],
    ['Install a newer Squad', (remote) => ['100644', '.squad-state.json', blob(remote, '{"format":99}')]],
  ])('it is refused with "%s"', async (message, row) => {
    const { first, remote } = await publishedTeam();
    const fresh = remote.clone('--single-branch');
    plant(remote, [row(remote)]);
    await expect(sync(first)).rejects.toThrow(message);
    await expect(read(fresh)).rejects.toThrow(message);
    await decide(first, 'Still works');
    expect(await titles(first)).toEqual(['Still works', 'Use Postgres']);
  });
});

import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { BACKENDS, decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { copyOf, eachFault } from './each-fault.js';

const KEY = 'agents/wren/history.md';
const HISTORY = TEAM_FILES[`.squad/${KEY}`];

describe.each(['kill', 'ENOSPC', 'EROFS'])('%s at every step', (fault) => {
  test.each(fault === 'kill' ? BACKENDS : ['local', 'orphan'])('of an append on %s', async (backend) => {
    const template = teamRepository(backend);
    await eachFault(
      fault,
      () => copyOf(template),
      ['state', 'append', KEY],
      async ({ squad, result }) => {
        await squad.state.append(KEY, '- Next.\n');
        const [without, whole] = [`${HISTORY}- Next.\n`, `${HISTORY}- The new line.\n- Next.\n`];
        // A kill leaves either. Otherwise the exit code says which.
        const allowed = fault === 'kill' ? [without, whole] : [result.status === 0 ? whole : without];
        expect(allowed).toContain(`${await squad.state.read(KEY)}`);
      },
    );
  });

  test('of a sync that merges', async () => {
    const ours = teamRepository('orphan');
    const origin = ours.addRemote();
    ours.git('config', 'squad.hooks', 'false');
    ours.git('push', '-q', '--no-verify', 'origin', 'main', 'squad-state');
    const theirs = origin.clone('-c', 'squad.hooks=false');
    theirs.squad('state', 'append', 'decisions.md', { input: decision('Theirs') });
    theirs.squad('sync');
    ours.squad('state', 'append', 'decisions.md', { input: decision('Ours') });
    const create = () => {
      const box = copyOf(ours);
      box.git('remote', 'set-url', 'origin', copyOf(origin).dir);
      return box;
    };
    await eachFault(fault, create, ['sync'], async ({ box, squad }) => {
      await squad.state.append('decisions.md', decision('Next'));
      box.squad('sync');
      const published = new Sandbox(box.git('remote', 'get-url', 'origin')).git(
        'show',
        'squad-state:decisions.md',
      );
      expect(published.match(/(?<=### .*: ).*/g).sort()).toEqual(['Next', 'Ours', 'Theirs', 'Use Postgres']);
    });
  });
});

const canMount = spawnSync('unshare', ['-rm', 'true']).status === 0;

describe.runIf(canMount).each(['local', 'orphan'])('with real mounts on %s', (backend) => {
  const target = backend === 'local' ? 'orphan' : 'local';
  const inNamespace = (box, script) =>
    box.run('unshare', ['-rm', 'sh', '-c', script]).stdout.trim().split('\n');
  const attempts = `echo "- Lost?" | squad state append ${KEY} >&2; echo $?; squad upgrade --state-backend ${target} >&2; echo $?`;
  const afterwards = `echo "- Next." | squad state append ${KEY} >&2; squad upgrade --state-backend ${target} >&2; echo $?;
    git fsck --strict >&2; echo $?; squad state read ${KEY} | tail -n 2`;
  const expected = ['1', '1', '0', '0', '- The API is versioned.', '- Next.'];

  test('a full disk fails a write and a move, and loses nothing', () => {
    const [box, disk] = [teamRepository(backend), new Sandbox()];
    const fill = `mount -t tmpfs -o size=4m none ${disk.dir} && cp -a . ${disk.dir}/repo && cd ${disk.dir}/repo; cat /dev/zero > ../filler`;
    expect(inNamespace(box, `${fill}; ${attempts}; rm ../filler; ${afterwards}`)).toEqual(expected);
  });

  test('a read-only directory fails a write and a move, and loses nothing', () => {
    const folder = backend === 'local' ? '.squad/agents/wren' : '.git/objects';
    const protect = `mount --bind ${folder} ${folder} && mount -o remount,bind,ro ${folder}`;
    expect(
      inNamespace(teamRepository(backend), `${protect}; ${attempts}; umount ${folder}; ${afterwards}`),
    ).toEqual(expected);
  });
});

import * as fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { decision } from '../support/teams.js';
import { changedPaths, COORDINATOR, managedCasting, unexpectedChanges } from '../upgrade/support.js';
import { installUpstream, RELEASES } from './upstream.js';

const NEWLINES = { LF: '\n', CRLF: '\r\n' };
/** Folders that hold a `.squad/` or an `.ai-team/`, separated as in PATH. They are only read. */
const TEAMS = process.env.SQUAD_TEST_TEAMS?.split(delimiter) ?? [];

function commitAs(box, newline) {
  for (const file of Object.keys(box.fingerprint())) {
    const text = fs.readFileSync(box.path(file), 'latin1');
    if (!text.includes('\0'))
      fs.writeFileSync(box.path(file), text.replace(/\r?\n/g, NEWLINES[newline]), 'latin1');
  }
  box.git('add', '-A');
  box.git('-c', 'core.hooksPath=none', 'commit', '-qm', 'Add the team');
}

function everything(box) {
  const hooks = new Sandbox(box.path('.git/hooks')).fingerprint();
  return {
    files: box.fingerprint(),
    hooks,
    // Undo adds a commit to the state branch and never rewinds it, so trees are compared.
    refs: box.git('for-each-ref', '--format=%(refname) %(tree)'),
    config: box.git('config', '--local', '--list'),
  };
}

/** Previews, upgrades, checks, repeats, undoes and compares. */
function roundTrip(box, flags, check) {
  const before = everything(box);
  box.squad('upgrade', '--dry-run', ...flags);
  expect(everything(box)).toEqual(before);

  expect(box.trySquad('upgrade', ...flags)).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining('Casting'),
  });
  const after = everything(box);
  managedCasting(box, box.exists('.squad') ? '.squad' : '.ai-team');
  box.squad('doctor', '--strict');
  check(before.files, after.files);

  expect(box.squad('upgrade', ...flags)).toMatch(/^✅ Already up to date/);
  expect(everything(box)).toEqual(after);
  box.squad('undo');
  expect(everything(box)).toEqual(before);
}

function writeThroughMcp(upstream, box, key, content) {
  const call = { name: 'squad_state_append', arguments: { key, content } };
  const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: call });
  expect(upstream(box, ['state-mcp'], `${request}\n`)).toContain('State appended');
}

describe.each(RELEASES)('upstream $cli', (release) => {
  let upstream;
  beforeAll(() => {
    upstream = installUpstream(release);
  });

  const cases = release.backends.flatMap((backend) =>
    Object.keys(NEWLINES).map((newline) => [backend, newline]),
  );
  test.each(cases)('%s, %s', (backend, newline) => {
    const box = Sandbox.repository().commit('Start');
    const onGit = !['local', 'external'].includes(backend);
    upstream(box, ['init', ...(onGit ? ['--state-backend', backend] : [])]);
    if (onGit) writeThroughMcp(upstream, box, 'decisions.md', decision('Keep me'));
    else fs.appendFileSync(box.path('.squad/decisions.md'), decision('Keep me'));
    if (backend === 'external') upstream(box, ['externalize']);
    commitAs(box, newline);
    const coordinator = box.read(COORDINATOR);

    roundTrip(box, [], (before, after) => {
      expect(box.squad('state', 'read', 'decisions.md').match(/: Keep me/g)).toHaveLength(1);
      expect(box.read(`${COORDINATOR}.local-backup`)).toBe(coordinator);
      expect(new Set(box.read(COORDINATOR).match(/\r?\n/g))).toEqual(new Set([NEWLINES[newline]]));
      expect(box.read('.mcp.json')).not.toContain('bradygaster');
      expect(
        changedPaths(before, after).filter((file) => before[file] && /workflows|ralph-triage/.test(file)),
      ).toEqual([]);
      if (backend === 'local') expect(unexpectedChanges(before, after)).toEqual([]);
      // A takeover removes a file only by moving it to the state branch.
      for (const file of Object.keys(before).filter((name) => !after[name]))
        box.git('cat-file', '-e', file.replace('.squad/', 'squad-state:'));
    });
  });
});

describe.skipIf(TEAMS.length === 0).each(Object.keys(NEWLINES))('real teams, %s', (newline) => {
  test.each(TEAMS)('%s', (folder) => {
    const box = Sandbox.repository();
    const files = Object.keys(new Sandbox(folder).fingerprint());
    box.write(Object.fromEntries(files.map((file) => [file, fs.readFileSync(join(folder, file))])));
    commitAs(box, newline);
    roundTrip(box, [], (before, after) => expect(unexpectedChanges(before, after)).toEqual([]));
    roundTrip(box, ['--migrate-directory'], () => expect(box.exists('.ai-team')).toBe(false));
  });
});

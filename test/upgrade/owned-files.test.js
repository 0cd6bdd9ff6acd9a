import * as fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { isNewer, stampOf } from '../../src/upgrade/stamps.ts';
import { VERSION } from '../../src/version.ts';
import { teamRepository } from '../support/teams.js';
import { changedPaths, COORDINATOR, edit, RECORD, unexpectedChanges } from './support.js';

const WORKFLOW = '.github/workflows/squad-triage.yml';
const LABELS = '.github/workflows/sync-squad-labels.yml';
const stamped = (text, version) => text.replaceAll(VERSION, version);
let installed;

beforeAll(() => {
  installed = teamRepository();
  installed.squad('upgrade', '--workflows');
  installed.commit();
});

function editRecord(box, change) {
  const record = JSON.parse(box.read(RECORD));
  change(record);
  box.write({ [RECORD]: JSON.stringify(record) });
}

/** A fresh clone that an older release wrote, whose `files` had one more line at the end. */
function olderInstall(...files) {
  const box = installed.clone();
  const older = (text) => `${stamped(text, '1.9.0')}# old line\n`;
  for (const file of files) edit(box, file, older);
  editRecord(box, (record) => {
    record.version = '1.9.0';
    for (const file of files) record.files[file] = older(record.files[file].join('\n')).split('\n');
  });
  return box;
}

test('a plain upgrade is previewed, keeps to its paths, repeats as a no-op and is undone', () => {
  const box = teamRepository();
  const [untouched, before] = [box.fingerprint({ withGitDir: true }), box.fingerprint()];
  expect(box.squad('upgrade', '--dry-run', '--force', '--client', 'all')).toContain(COORDINATOR);
  expect(box.fingerprint({ withGitDir: true })).toEqual(untouched);

  box.squad('upgrade');
  expect(box.read(COORDINATOR)).toContain(`name: Squad (v${VERSION})\nversion: "${VERSION}"`);
  const after = box.fingerprint();
  expect(unexpectedChanges(before, after)).toEqual([]);
  expect(box.git('rev-list', '--count', 'HEAD')).toBe('1');
  expect(box.squad('upgrade')).toMatch(/^✅ Already up to date \(v[\d.]+\)\n$/);
  expect(box.fingerprint()).toEqual(after);
  box.squad('undo');
  expect(box.fingerprint()).toEqual(before);
});

test.each(['orphan', 'two-layer'])('a move to %s commits the whole upgrade', (backend) => {
  const box = teamRepository(backend);
  expect(box.git('status', '--porcelain')).toBe('');
  expect(box.git('ls-files', RECORD)).toBe(RECORD);
  expect(box.squad('upgrade')).toMatch(/^✅ Already up to date \S+\n$/);
});

describe('edits survive (M7)', () => {
  test('an edit is merged with the new template, in the newline style of the file', () => {
    const box = olderInstall(COORDINATOR, WORKFLOW);
    const mine = (text) => text.replace('\n', '\n# café\n').replaceAll('\n', '\r\n');
    for (const file of [COORDINATOR, WORKFLOW]) edit(box, file, mine);
    expect(box.squad('upgrade')).toMatch(/upgraded coordinator from 1\.9\.0 to .*keeping your edits/);
    for (const file of [COORDINATOR, WORKFLOW]) expect(box.read(file)).toBe(mine(installed.read(file)));
    expect(box.exists(`${COORDINATOR}.local-backup`)).toBe(false);
    expect(box.squad('upgrade')).toContain('Already up to date');
  });

  test('an edit that collides is backed up, and no backup is overwritten', () => {
    const box = olderInstall(COORDINATOR).write({ [`${COORDINATOR}.local-backup`]: 'first' });
    edit(box, COORDINATOR, (text) => text.replace('# old line', '# my line'));
    const mine = box.read(COORDINATOR);
    box.squad('upgrade');
    expect(box.read(COORDINATOR)).toBe(installed.read(COORDINATOR));
    expect(box.read(`${COORDINATOR}.local-backup`)).toBe('first');
    expect(box.read(`${COORDINATOR}.local-backup-2`)).toBe(mine);
  });

  test('stamps, the generated block, a BOM and CRLF are not edits', () => {
    const box = olderInstall(COORDINATOR);
    edit(box, COORDINATOR, (text) => text.replace('1.9.0', '1.9.1-rc.1').replace('- Wren:', '- Someone:'));
    edit(box, LABELS, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    expect(box.json('upgrade').files).toEqual([{ path: COORDINATOR, action: 'updated' }]);
    expect(box.read(COORDINATOR)).toBe(installed.read(COORDINATOR));
  });

  test('--force replaces an edit and keeps a copy', () => {
    const box = installed.clone();
    edit(box, WORKFLOW, (text) => `# mine\n${text}`);
    box.squad('upgrade', '--force');
    expect(box.read(WORKFLOW)).toBe(installed.read(WORKFLOW));
    expect(box.read(`${WORKFLOW}.local-backup`)).toMatch(/^# mine/);
  });

  test('a deleted workflow and a key in the MCP entry stay that way', () => {
    const box = olderInstall(WORKFLOW);
    fs.rmSync(box.path(WORKFLOW));
    edit(box, '.mcp.json', (text) => text.replace('"command"', '"env": { "A": "1" }, "command"'));
    box.squad('upgrade');
    box.squad('upgrade', '--force');
    expect(box.exists(WORKFLOW)).toBe(false);
    expect(JSON.parse(box.read('.mcp.json')).mcpServers.squad_state.env).toEqual({ A: '1' });
    box.squad('upgrade', '--workflows');
    expect(box.read(WORKFLOW)).toBe(installed.read(WORKFLOW));
  });

  test('--no-workflows lasts, and removes neither workflows nor their script', () => {
    const box = olderInstall(WORKFLOW);
    const before = box.fingerprint();
    box.squad('upgrade', '--no-workflows');
    box.squad('upgrade');
    expect(changedPaths(before, box.fingerprint())).toEqual([RECORD]);
  });
});

test('a file that is no longer shipped goes only if Squad wrote it and nobody edited it', () => {
  const files = { '.squad/templates/a.md': 'x', '.squad/templates/b.md': 'edited', 'src/app.js': 'x' };
  const box = installed.clone().write(files);
  editRecord(box, (record) => Object.keys(files).forEach((file) => (record.files[file] = ['x'])));
  box.squad('upgrade');
  expect(Object.keys(files).filter((file) => !box.exists(file))).toEqual(['.squad/templates/a.md']);
});

test("upstream's coordinator is replaced whatever its version, and its workflows stay", () => {
  const theirs = {
    [COORDINATOR]: '---\nname: Squad\n---\n<!-- version: 2.4.0 -->\nTheirs\n',
    [WORKFLOW]: 'run: node .squad/templates/ralph-triage.js\n',
    '.squad/templates/ralph-triage.js': '// theirs\n',
  };
  const box = teamRepository('local', theirs);
  expect(box.squad('upgrade', '--workflows')).toMatch(/from 2\.4\.0.*upstream[^]*Kept .*squad-triage/);
  expect(box.read(`${COORDINATOR}.local-backup`)).toBe(theirs[COORDINATOR]);
  for (const file of Object.keys(theirs).slice(1)) expect(box.read(file)).toBe(theirs[file]);

  // An old upstream release that runs later is repaired, and not taken for an edit.
  box.write({ [COORDINATOR]: '<!-- version: 0.9.1 -->\n' }).squad('upgrade');
  expect(box.read(COORDINATOR)).toBe(installed.read(COORDINATOR));
});

test.each([
  [
    'record',
    (box) => editRecord(box, (record) => Object.assign(record, { version: '99.0.0', files: 'new shape' })),
  ],
  ['coordinator', (box) => edit(box, COORDINATOR, (text) => stamped(text, '99.0.0'))],
])('a newer %s is refused and nothing changes (M8)', (_, makeNewer) => {
  const box = installed.clone();
  makeNewer(box);
  const before = box.fingerprint();
  for (const command of ['upgrade --force', 'copilot', 'cast --role Designer']) {
    expect(box.trySquad(...command.split(' '))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('v99.0.0'),
    });
  }
  expect(box.fingerprint()).toEqual(before);
});

test('a step that fails leaves no stamp, and a rerun does it all (M9)', () => {
  const box = olderInstall(COORDINATOR).write({ '.mcp.json': '{ "mcpServers": ' });
  const before = box.fingerprint();
  expect(box.trySquad('upgrade')).toMatchObject({ status: 1, stderr: expect.stringContaining('.mcp.json') });
  expect(box.fingerprint()).toEqual(before);
  box.write({ '.mcp.json': '{}' });
  expect(box.squad('upgrade')).toContain('from 1.9.0');
});

test('a stale teamRoot is removed, and other keys stay (W8)', () => {
  const config = JSON.stringify({ version: 1, teamRoot: 'D:\\src\\shop', projectKey: null, mine: true });
  const box = teamRepository('local', { '.squad/config.json': config });
  expect(box.squad('upgrade')).toContain('Removed obsolete "teamRoot" setting from .squad/config.json.');
  expect(JSON.parse(box.read('.squad/config.json'))).toEqual({ version: 1, mine: true });
});

test('--client and --clients add hosts', () => {
  const box = installed.clone();
  box.squad('upgrade', '--client=claude,cursor', '--clients', 'codex');
  expect(JSON.parse(box.read('.squad/config.json')).clients).toEqual(['claude', 'cursor', 'codex']);
  expect(box.squad('upgrade')).toMatch(/^✅ Already up to date \S+\n$/);
});

test('--global upgrades the personal team', () => {
  const [personal, project] = [teamRepository(), teamRepository()];
  project.squad('upgrade', '--global', { env: { SQUAD_HOME: personal.dir } });
  expect([personal.exists(RECORD), project.exists(RECORD)]).toEqual([true, false]);
});

test.each([
  ['---\nversion: "0.3.0"\n---', '0.3.0'],
  ['---\nname: Squad (v0.4.0)\n---', '0.4.0'],
  ['version: "0.1.0"\n<!-- version: 0.0.0-source -->', '0.0.0-source'],
  ['<!-- squad-cli v1.2.0-preview.1 -->', '1.2.0-preview.1'],
  ['# Squad', '0.0.0'],
])('the stamp of %j is %s', (text, version) => expect(stampOf(text)).toBe(version));

test('versions are ordered as semantic versions', () => {
  const rising = ['0.9.1', '0.10.0', '2.0.0-rc.2', '2.0.0-rc.10', '2.0.0', '2.0.1-rc.1'];
  for (const [i, a] of rising.entries())
    for (const [j, b] of rising.entries()) expect(isNewer(a, b)).toBe(i > j);
});

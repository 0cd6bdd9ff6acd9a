import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { fileWith, isExecutable, refused, skill, upstreamExport } from './support.js';

const EXTRAS = {
  '.squad/config.json': '{ "version": 1, "defaultModel": "small" }\n',
  '.squad/decisions-archive.md': `\uFEFF# Archive\r\n${decision('Use MySQL')}`,
  '.squad/agents/_alumni/ash/charter.md': '# Ash — DevRel\n',
  '.squad/agents/_alumni/ash/history.md': '- Wrote the guide.\n',
  '.squad/agents/moss/history.md': Buffer.from('- Caf\xe9 tests pass.\n', 'latin1'),
  '.squad/agents/zoë/charter.md': '# Zoë — Designer\n',
  '.squad/casting/policy.json': '{"allowlist_universes":["Birds"]}',
  '.squad/skills/folder-name/SKILL.md': skill('another name'),
  '.squad/skills/folder-name/logo.png': Buffer.of(0x89, 0xff, 0, 1),
};

describe('export and import', () => {
  test.each(['local', 'orphan', 'git-notes'])('P5: all of a team on %s comes back', (backend) => {
    const source = teamRepository(backend, {
      ...EXTRAS,
      '.copilot/skills/deploy/SKILL.md': skill('deploy'),
      '.copilot/skills/deploy/run.sh': 'echo deploy\n',
      '.github/skills/folder-name/SKILL.md': skill('a different one'),
    });
    fs.chmodSync(source.path('.copilot/skills/deploy/run.sh'), 0o755);
    source.write({ '.squad/sessions/chat.md': 'PRIVATE', '.squad/log/today.md': 'PRIVATE' });
    source.squad('export');
    expect(source.read('squad-export.json')).not.toContain('PRIVATE');

    const copy = Sandbox.repository();
    copy.squad('import', source.path('squad-export.json'), '--verbatim');
    for (const [file, content] of Object.entries({ ...TEAM_FILES, ...EXTRAS }))
      if (!/README|config/.test(file))
        expect(fs.readFileSync(copy.path(file)), file).toEqual(Buffer.from(content));
    expect(copy.read('.squad/skills/folder-name-github/SKILL.md')).toContain('a different one');
    if (process.platform !== 'win32')
      expect(isExecutable(copy.path('.squad/skills/deploy/run.sh'))).toBe(true);
    expect(JSON.parse(copy.read('.squad/config.json'))).toEqual({ version: 1, defaultModel: 'small' });
    expect(copy.exists('.github/agents/squad.agent.md')).toBe(true);
  });

  test('notes on commits are backed up, and copied only where the commits lack them', () => {
    const box = teamRepository('two-layer');
    box.squad('notes', 'add', 'Keep carts for a week', '--agent', 'wren');
    const file = new Sandbox().path('team.json');
    box.squad('export', '--out', file);
    box.squad('import', file, '--force', '--verbatim');
    expect(box.json('notes', 'list')).toMatchObject([{ status: 'attached' }]);

    box.git('update-ref', '-d', 'refs/notes/squad/wren');
    box.squad('import', file, '--force', '--verbatim');
    expect(box.squad('why', '.')).toContain('Keep carts for a week');
  });

  test.skipIf(process.platform === 'win32')(
    '--force archives a script as executable, and takes the mode of the export',
    () => {
      const box = teamRepository('local', { '.squad/skills/ship/go.sh': 'true\n' });
      fs.chmodSync(box.path('.squad/skills/ship/go.sh'), 0o755);
      const file = fileWith(upstreamExport({ files: { 'skills/ship/go.sh': 'false\n' } }));
      const { archive } = box.json('import', file, '--force');
      expect([archive, box.path('.squad')].map((team) => isExecutable(`${team}/skills/ship/go.sh`))).toEqual([
        true,
        false,
      ]);
    },
  );

  test('--force promotes a note again only for a backup that was still waiting for it', () => {
    const box = teamRepository('two-layer');
    box.squad('notes', 'add', 'Keep carts for a week', '--agent', 'wren', '--promote');
    const backup = new Sandbox().path('team.json');
    box.squad('export', '--out', backup);
    box.squad('notes', 'promote');
    const decidedAfter = (file) => {
      box.squad('import', file, '--force');
      box.squad('notes', 'promote');
      return box.squad('state', 'read', 'decisions.md');
    };
    expect(decidedAfter(fileWith(upstreamExport()))).not.toContain('Keep carts');
    expect(decidedAfter(backup)).toContain('Keep carts');
  });

  // Permissions do not bind root.
  test.skipIf(!process.getuid?.())('a repository that cannot be written to is exported', () => {
    const [box, file] = [teamRepository(), new Sandbox().path('team.json')];
    fs.chmodSync(box.path('.git'), 0o555);
    const { status, output } = box.trySquad('export', '--out', file);
    fs.chmodSync(box.path('.git'), 0o755);
    expect(status, output).toBe(0);
    expect(fs.readFileSync(file, 'utf8')).toContain('Use Postgres');
  });

  test('an export sets nothing up in the clone', () => {
    const box = teamRepository();
    const config = box.read('.git/config');
    expect(box.trySquad('export').stderr).toBe('');
    expect([box.read('.git/config'), box.exists('.git/info/attributes')]).toEqual([config, false]);
  });

  test('an early upstream export becomes a team that runs', () => {
    const box = Sandbox.repository();
    box.squad('import', fileWith(`\uFEFF${JSON.stringify(upstreamExport())}`));
    expect(box.read('.squad/team.md')).toContain('| Fern | Lead |');
    expect(box.read('.squad/skills/retry-policy/SKILL.md')).toBe(skill('Retry Policy'));
    expect(box.read('.squad/skills/skill-1/SKILL.md')).toBe('No header here.\n');
    expect(box.read('.squad/agents/fern/history.md')).toMatch(/^📌 Imported from team on \d{4}-/);
    expect(box.squad('context', 'fern')).toContain('Keep it small.');
  });

  test('--force archives memory on a git backend, keeps the backend, holds sync, and can be undone', () => {
    const box = teamRepository('orphan');
    const config = '{"stateBackend":"local","teamRoot":"../elsewhere","shareLogs":true,"defaultModel":"big"}';
    const file = fileWith(
      upstreamExport({ decisions_md: decision('Use SQLite'), files: { 'config.json': config } }),
    );
    expect(refused(box, 'import', file)).toContain('--force');
    const [files, state] = [box.fingerprint(), box.git('rev-parse', 'squad-state')];
    expect(box.squad('import', file, '--force', '--dry-run')).toContain('+**What:** Use SQLite');
    expect([box.fingerprint(), box.git('rev-parse', 'squad-state')]).toEqual([files, state]);

    const { archive, held } = box.json('import', file, '--force');
    expect(fs.readFileSync(`${archive}/decisions.md`, 'utf8')).toContain('Use Postgres');
    expect(box.git('show', 'squad-state:decisions.md')).not.toContain('Use Postgres');
    expect(box.exists('.squad/agents/wren')).toBe(false);
    const after = JSON.parse(box.read('.squad/config.json'));
    expect([after.stateBackend, after.teamRoot, after.shareLogs, after.defaultModel]).toEqual([
      'orphan',
      undefined,
      undefined,
      'big',
    ]);
    expect([held, box.exists('.git/squad/sync-hold')]).toEqual([true, true]);
    expect(box.git('status', '--porcelain', '-uall')).not.toContain('import-archive');

    box.squad('undo');
    expect(box.fingerprint()).toEqual(files);
    expect(box.squad('state', 'read', 'decisions.md')).toBe(TEAM_FILES['.squad/decisions.md']);
  });

  test('P6: a bad export is refused before anything moves', () => {
    const box = teamRepository();
    const token = `ghp_${'aB3dE5gH7jK9'.repeat(3)}`;
    for (const [content, message] of [
      [upstreamExport({ casting: { '../../x': {} } }), '../../x'],
      [upstreamExport({ agents: { fern: null } }), 'agents.fern'],
      [JSON.stringify(upstreamExport()).slice(0, -20), 'cut short'],
      [upstreamExport({ version: '2.0' }), '"1.0"'],
      [upstreamExport({ extension: 99 }), 'newer Squad'],
      [upstreamExport({ files: { '../README.md': 'x' } }), '../README.md'],
      [upstreamExport({ files: { 'templates/issue-routing.cjs': 'x' } }), 'no export holds'],
      [upstreamExport({ files: { 'team.md/x': 'x', 'team.md': 'y' } }), 'team.md'],
      [upstreamExport({ files: { 'config.json': '[' } }), 'config.json'],
      [upstreamExport({ decisions_md: token }), 'secret'],
    ])
      expect(refused(box, 'import', fileWith(content), '--force')).toContain(message);
  });

  test('names that some system cannot check out are changed, and nothing is dropped', () => {
    const box = Sandbox.repository();
    const files = { 'log/T10:00.md': 'a', 'agents/Fern/history.md': 'b', '.gitattributes': 'c' };
    box.squad('import', fileWith(upstreamExport({ files })), '--verbatim');
    expect(
      ['log/T10-00.md', 'agents/fern/history-2.md', '_.gitattributes'].map((key) =>
        box.read(`.squad/${key}`),
      ),
    ).toEqual(['a', 'b', 'c']);
  });

  test('committed logs are exported from a team that was never upgraded', () => {
    const box = teamRepository('local', { '.squad/log/shared.md': 'Shared.' });
    box.write({ '.squad/log/mine.md': 'Mine.' }).squad('export');
    const { files } = JSON.parse(box.read('squad-export.json'));
    expect([files['log/shared.md'], files['log/mine.md']]).toEqual(['Shared.', undefined]);
  });

  test('export replaces an earlier export, and no other file', () => {
    const box = teamRepository();
    box.squad('export', '--out', 'backups/team.json');
    box.squad('export', '--out', 'backups/team.json');
    expect(refused(box, 'export', '--out', 'README.md')).toContain('not an export');
    expect(refused(box, 'export', '--out', '.squad/team.json')).toContain('inside');
    box.squad('export', '--dry-run');
    expect(box.exists('squad-export.json')).toBe(false);
  });
});

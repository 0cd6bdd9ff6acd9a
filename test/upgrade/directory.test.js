import * as fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutEmails } from '../../src/upgrade/emails.ts';
import { Sandbox } from '../support/sandbox.js';
import { TEAM_FILES, teamRepository } from '../support/teams.js';
import { COORDINATOR } from './support.js';

const scrub = (text) => withoutEmails(Buffer.from(text)).content.toString();

function oldTeam() {
  const old = (text) => text.replaceAll('.squad/', '.ai-team/');
  return Sandbox.repository()
    .write(Object.fromEntries(Object.entries(TEAM_FILES).map((entry) => entry.map(old))))
    .write({
      '.ai-team/decisions.md':
        '### Keep state in .ai-team/\r\nAda (ada@example.com), git@example.com:a/b\r\n',
      '.gitattributes': '.ai-team/decisions.md merge=union\r\n',
      '.gitignore': '.ai-team-templates/\n',
      '.github/workflows/squad-triage.yml': "read: '.ai-team/team.md'\n",
    })
    .commit();
}

test('--migrate-directory renames, updates references, scrubs, and is undone', () => {
  const box = oldTeam();
  expect(box.trySquad('upgrade').stderr).toContain('.ai-team/ is deprecated');
  fs.mkdirSync(box.path('.ai-team/decisions/inbox'), { recursive: true });
  const before = box.fingerprint();

  box.squad('upgrade', '--migrate-directory');
  expect(box.exists('.ai-team')).toBe(false);
  expect(box.read('.squad/team.md')).toBe(TEAM_FILES['.squad/team.md']);
  expect(box.read('.squad/decisions.md')).toBe(
    '### Keep state in .ai-team/\r\nAda ([email scrubbed]), git@example.com:a/b\r\n',
  );
  expect(box.read('.gitignore')).toMatch(/^\.ai-team-templates\/\n/);
  for (const file of ['.gitignore', '.gitattributes', '.github/workflows/squad-triage.yml', COORDINATOR])
    expect(box.read(file)).not.toContain('.ai-team/');
  expect(Object.keys(box.fingerprint()).join()).not.toContain('local-backup');
  expect(box.squad('upgrade', '--migrate-directory')).toMatch(/^✅ Already up to date \S+\n$/);
  box.squad('undo');
  expect(box.fingerprint()).toEqual(before);
  expect(box.exists('.squad')).toBe(false);
});

test('the folder and the backend can move in one command', () => {
  const box = oldTeam();
  box.squad('upgrade', '--migrate-directory', '--state-backend', 'orphan');
  expect(box.git('status', '--porcelain')).toBe('');
  expect(box.git('show', 'squad-state:decisions.md')).toContain('[email scrubbed]');
});

test("@copilot's generated instructions follow the folder, and are not taken for an edit", () => {
  const box = oldTeam();
  box.squad('copilot');
  expect(box.trySquad('upgrade', '--migrate-directory')).toMatchObject({ status: 0, stderr: '' });
  expect(box.read('.github/copilot-instructions.md')).toContain('.squad/');
});

test('two team folders are not merged', () => {
  const box = oldTeam().write({ '.squad/team.md': '# Other\n' });
  expect(box.trySquad('upgrade', '--migrate-directory')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Both'),
  });
});

test('scrub-emails reaches memory on a git backend, and any folder', () => {
  const box = teamRepository('orphan', {
    '.squad/decisions.md': 'By ada@example.com\n',
    'docs/a.md': 'bo@example.org\n',
  });
  expect(box.json('scrub-emails')).toEqual([{ file: '.squad/decisions.md', addresses: 1 }]);
  expect(box.git('show', 'squad-state:decisions.md')).toBe('By [email scrubbed]');
  box.squad('scrub-emails', 'docs');
  expect(box.read('docs/a.md')).toBe('[email scrubbed]\n');
  expect(box.trySquad('scrub-emails', 'nowhere').status).toBe(1);
});

test.each(['<#>', '#.', '_#_', "'#'", '#: hello', '担当#まで', 'a,#,b', 'see...#', '-#'])(
  'an address in %s is scrubbed',
  (frame) => {
    for (const address of ["josé.o'neil+x@mail.example.co.uk", 'A_B@163.COM', '1+app[bot]@users.example.com'])
      expect(scrub(frame.replace('#', address))).toBe(frame.replace('#', '[email scrubbed]'));
  },
);

test.each([
  'git@example.com:a/b.git',
  'deploy@example.com:/srv/app',
  'ssh://me@example.com/a',
  'pkg@1.2 @scope/pkg@1.2.0-beta.rc tool@v4.x pkg@latest',
  'logo@2x.png',
])('%s is left alone', (text) => expect(scrub(text)).toBe(text));

test('scrubbing keeps other bytes, and copes with long runs', async () => {
  await fc.assert(
    fc.property(fc.uint8Array({ min: 1 }), (bytes) => {
      const around = (text) => Buffer.concat([bytes.filter((byte) => byte !== 64), Buffer.from(` ${text}`)]);
      expect(withoutEmails(around('a@example.com')).content).toEqual(around('[email scrubbed]'));
    }),
    { seed: 5 },
  );
  for (const unit of ['a', 'a.', 'a@', 'a@b-'])
    expect(withoutEmails(Buffer.from(`${unit.repeat(200_000)}@`)).count).toBe(0);
});

test('scrub-emails looks for its folder from where it is run, and nowhere else', () => {
  const box = teamRepository('local', { 'src/owner.md': 'wren@example.com\n', 'docs/a.md': 'A\n' });
  expect(box.at('docs').trySquad('scrub-emails', 'src').stderr).toContain('is not a directory');
  expect(box.read('src/owner.md')).toBe('wren@example.com\n');
});

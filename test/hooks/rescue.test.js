import { expect, test } from 'vitest';
import { declineHooks } from '../support/background.js';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { append, DECISIONS, HISTORY } from './support.js';

declineHooks();

const ORIGINAL = TEAM_FILES[DECISIONS];
const fix = (box) => box.trySquad('doctor', '--fix');
const read = (box, key = 'decisions.md') => box.squad('state', 'read', key);

/** A clone from before the move, which its origin has made since. */
function teammate() {
  const origin = teamRepository();
  const clone = origin.clone();
  origin.squad('upgrade', '--state-backend', 'orphan');
  return clone;
}

test('uncommitted edits that stop the pull of a migration are taken in', () => {
  const box = teammate();
  append(box, HISTORY, '- Not committed.\n');
  append(box, 'README.md', 'Mine\n');
  expect(box.run('git', ['pull', '-q']).status).not.toBe(0);
  fix(box);
  box.git('pull', '-q');
  expect(read(box, 'agents/wren/history.md')).toBe(`${TEAM_FILES[HISTORY]}- Not committed.\n`);
  expect(box.git('status', '--porcelain')).toBe('M README.md');
});

test.each(['merge', 'rebase'])(
  "an open branch's decisions are taken in during a %s, which then goes on",
  (command) => {
    const box = teammate();
    box.git('switch', '-qc', 'topic');
    box.write({ [DECISIONS]: ORIGINAL + decision('Open work'), 'code.js': '1\n' }).commit();
    box.git('fetch', '-q');
    expect(box.run('git', [command, 'origin/main']).output).toContain('CONFLICT');
    fix(box);
    expect(box.run('git', [command, '--continue'], { env: { GIT_EDITOR: 'true' } }).status).toBe(0);
    expect(read(box)).toBe(ORIGINAL + decision('Open work'));
    expect(box.git('status', '--porcelain')).toBe('');
    expect(box.exists(DECISIONS)).toBe(false);
  },
);

test('both the staged and the unstaged version of a stray are saved, and other staged work stays', () => {
  const box = teamRepository('orphan').write({ [DECISIONS]: decision('Staged'), 'code.js': '1\n' });
  box.git('add', '.');
  fix(box.write({ [DECISIONS]: decision('Unstaged') }));
  for (const title of ['Staged', 'Unstaged']) expect(read(box)).toContain(decision(title));
  expect(box.git('status', '--porcelain')).toBe('A  code.js');
});

test('a dry run shows what would be saved, and changes nothing', () => {
  const box = teammate();
  append(box, HISTORY, '- Not committed.\n');
  box.git('fetch', '-q');
  const files = () =>
    Object.entries(box.fingerprint({ withGitDir: true })).filter(([file]) => file !== '.git/index');
  const before = files();
  expect(box.squad('doctor', '--fix', '--dry-run')).toMatch(
    /\+\+\+ refs\/heads\/squad-state:agents[^]*^\+- Not committed/m,
  );
  expect(files()).toEqual(before);
});

test('conflict markers never reach the state', () => {
  const box = teamRepository('orphan');
  for (const name of ['one', 'two']) {
    box.git('switch', '-qc', name, 'main~');
    box.write({ [DECISIONS]: ORIGINAL + decision(name) }).commit();
  }
  expect(box.run('git', ['merge', 'one']).output).toContain('CONFLICT');
  read(box);
  fix(box);
  expect(read(box)).toBe(ORIGINAL + decision('two') + decision('one'));
  expect(box.git('status', '--porcelain')).toBe('');
});

test('a secret stops the rescue before any file changes', () => {
  const box = teammate();
  append(box, HISTORY, `- ghp_${'a1B2c3D4e5F6'.repeat(3)}\n`);
  box.git('fetch', '-q');
  const before = box.read(HISTORY);
  expect(fix(box).output).toContain('secret');
  expect(box.read(HISTORY)).toBe(before);
});

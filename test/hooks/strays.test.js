import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { declineHooks } from '../support/background.js';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { append, count, DECISIONS, HISTORY } from './support.js';

declineHooks();

const ORIGINAL = TEAM_FILES[DECISIONS];
const read = (box, key = 'decisions.md') => box.squad('state', 'read', key);
const sweep = (box) => box.trySquad('state', 'list', 'decisions');

test('an untracked stray is taken in and removed; an entry that the state once held does not return', () => {
  const box = teamRepository('orphan');
  box.squad('state', 'write', 'decisions.md', { input: `# Decisions\n${decision('Kept')}` });
  box.write({
    [DECISIONS]: `\uFEFF${ORIGINAL}${decision('Kept')}${decision('New')}`.replaceAll('\n', '\r\n'),
  });
  expect(read(box)).toBe(`# Decisions\n${decision('Kept')}${decision('New')}`);
  expect(box.exists(DECISIONS)).toBe(false);

  box.squad('state', 'delete', 'decisions.md');
  box.write({ [DECISIONS]: decision('New'), '.squad/memory/audit.jsonl': '{"a":1}\n' });
  sweep(box);
  expect(box.git('ls-tree', '-r', '--name-only', 'squad-state')).not.toContain('decisions.md');
  box.write({ '.squad/memory/audit.jsonl': '{"a":1}\n{"b":2}' });
  expect(read(box, 'memory/audit.jsonl')).toBe('{"a":1}\n{"b":2}\n');
});

test('on an old branch, only what is new is taken in, once, and tracked files stay', () => {
  const box = teamRepository('local', { [DECISIONS]: ORIGINAL + decision('Dropped before the move') });
  box.git('branch', 'old');
  box
    .write({ [DECISIONS]: ORIGINAL })
    .commit()
    .squad('upgrade', '--state-backend', 'orphan');
  box.git('switch', '-q', 'old');
  append(box, DECISIONS, decision('Uncommitted'));
  append(box, HISTORY, '- Learned on the old branch.\n');
  expect(read(box)).toBe(ORIGINAL + decision('Uncommitted'));
  expect(read(box, 'agents/wren/history.md')).toBe(box.read(HISTORY));
  expect(box.git('status', '--porcelain').split('\n')).toHaveLength(2);

  const trace = box.write({ '.git/trace': '' }).path('.git/trace');
  box.squad('state', 'read', 'decisions.md', { env: { GIT_TRACE: trace } });
  expect(fs.readFileSync(trace, 'utf8')).not.toMatch(/ls-files|git log/);
  box.squad('state', 'write', 'decisions.md', { input: ORIGINAL });
  append(box, DECISIONS, decision('Later'));
  expect(read(box)).toBe(ORIGINAL + decision('Later'));
});

test('memory committed on a code branch arrives with the merge, though the merge deleted the file', () => {
  const box = teamRepository();
  box.git('switch', '-qc', 'topic');
  box.write({ [DECISIONS]: ORIGINAL + decision('First wording') }).commit();
  box.write({ [DECISIONS]: ORIGINAL + decision('From the branch') }).commit();
  box.git('switch', '-q', 'main');
  box.squad('upgrade', '--state-backend', 'orphan');
  sweep(box);
  expect(read(box)).toBe(ORIGINAL);
  box.git('merge', '-q', '-s', 'ours', 'topic');
  sweep(box);
  expect(read(box)).toBe(ORIGINAL + decision('From the branch'));

  box.squad('state', 'write', 'decisions.md', { input: ORIGINAL });
  const clone = box.clone();
  sweep(clone);
  expect(read(clone)).toBe(ORIGINAL);
});

test('a stray with a secret, or one that git ignores, stays in place and breaks nothing', () => {
  const box = teamRepository('orphan');
  const secret = `${decision('Leak')}ghp_${'a1B2c3D4e5F6'.repeat(3)}\n`;
  box.write({
    [DECISIONS]: secret,
    '.git/info/exclude': '.squad/identity/\n.squad/decisions/inbox/\n',
    '.squad/identity/mine.md': 'Private\n',
    '.squad/decisions/inbox/wren.md': decision('Inbox'),
  });
  const result = box.trySquad('state', 'read', 'decisions.md');
  expect(result).toMatchObject({ status: 0, stdout: ORIGINAL, stderr: expect.stringContaining('secret') });
  expect(box.trySquad('state', 'append', 'decisions.md', { input: decision('Fine') }).status).toBe(0);
  expect(count(sweep(box).stderr, 'Git ignores it')).toBe(1);
  expect(box.read(DECISIONS)).toBe(secret);
  expect(box.git('log', '-p', 'squad-state')).not.toMatch(/Private|ghp_/);
  expect(read(box, 'decisions/inbox/wren.md')).toBe(decision('Inbox'));
});

test('what an agent appends through a file that it still has open is not lost', () => {
  const box = teamRepository('orphan');
  const file = fs.openSync(box.path(DECISIONS), 'a');
  fs.writeSync(file, decision('Before'));
  expect(read(box)).toContain('Before');
  expect(box.exists(DECISIONS)).toBe(false);
  fs.writeSync(file, decision('After'));
  fs.closeSync(file);
  sweep(box);
  expect(read(box)).toBe(ORIGINAL + decision('Before') + decision('After'));
});

test('appends that race with sweeps all arrive once', async () => {
  const box = teamRepository('orphan');
  const writer = box.start('sh', [
    '-c',
    `for n in $(seq 150); do echo "- Lesson $n." >>${HISTORY}; sleep 0.01; done`,
  ]);
  for (let round = 0; round < 6; round++) sweep(box);
  await writer;
  sweep(box);
  const lessons = read(box, 'agents/wren/history.md').match(/Lesson \d+/g);
  expect([lessons.length, new Set(lessons).size]).toEqual([150, 150]);
});

test.each(['main', 'trunk'])("someone else's branch adds nothing until it is merged into %s", (name) => {
  const box = teamRepository('orphan');
  box.git('branch', '-M', name);
  box.git('switch', '-qc', 'proposal');
  box.write({ [DECISIONS]: decision('Proposed') }).git('add', '.');
  box.git('commit', '-qm', 'Propose', '--author', 'Other <other@example.com>');
  expect(read(box)).toBe(ORIGINAL);
  box.git('switch', '-q', name);
  box.git('merge', '-q', 'proposal');
  expect(read(box)).toBe(ORIGINAL + decision('Proposed'));
});

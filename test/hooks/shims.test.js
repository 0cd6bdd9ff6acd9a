import * as fs from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { waitForBackground } from '../support/background.js';
import { Sandbox } from '../support/sandbox.js';
import { decision, teamRepository } from '../support/teams.js';
import { append, commitMemory, count, logSquadCalls, REFUSAL, writeScript } from './support.js';

test('pre-commit refuses memory, and allows deletions, casting and a bypass', () => {
  const box = teamRepository('orphan');
  const refused = commitMemory(box, { env: { GIT_LITERAL_PATHSPECS: '1' } });
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain(`${REFUSAL}\n  .squad/directives.md\n`);
  expect(refused.stderr).toContain('squad doctor --fix');
  expect(commitMemory(box, { env: { SQUAD_SYNC_ACTIVE: '1' } }).status).toBe(0);
  box.write({ '.squad/casting/policy.json': '{}\n' }).commit();
  expect(box.git('show', '--name-status', '--format=')).toBe(
    'A\t.squad/casting/policy.json\nD\t.squad/directives.md',
  );
});

test('pre-commit sees what "git commit -a" stages, on a branch from before the move', () => {
  const box = teamRepository('orphan');
  box.git('switch', '-qc', 'old', 'HEAD~');
  append(box, '.squad/decisions.md', decision('Late'));
  expect(box.run('git', ['commit', '-qam', 'Work']).stderr).toContain(REFUSAL);
});

test('an ordinary commit starts Squad only in the background, and a rebase of 100 commits syncs once', () => {
  const box = teamRepository('orphan');
  const calls = logSquadCalls(box);
  box.write({ 'main.txt': 'main' }).commit();
  expect(calls()).toEqual(['git-hook sync']);
  const commits = Array.from(
    { length: 100 },
    (_, n) =>
      `commit refs/heads/topic\ncommitter T <t@example.com> ${n} +0000\ndata 1\nx\n${n ? '' : 'from main~1\n'}M 644 inline f\ndata 3\n${100 + n}\n`,
  );
  expect(box.run('git', ['fast-import', '--quiet'], { input: commits.join('') }).stderr).toBe('');
  box.git('rebase', '-q', 'main', 'topic');
  expect(calls()).toEqual(['git-hook sync', 'git-hook sync']);
});

test('Squad is found without a PATH entry; once it is gone, git goes on with one line', () => {
  const box = teamRepository('orphan');
  const system = process.env.PATH.split(delimiter).filter((dir) => !fs.existsSync(`${dir}/squad`));
  expect(commitMemory(box, { env: { PATH: system.join(delimiter) } }).stderr).toContain(REFUSAL);

  box.write({ '.git/squad/shims/program': '/gone/node\n/gone/squad.js\n' });
  expect(commitMemory(box).stderr).toContain(REFUSAL);
  writeScript(box, 'bin/squad', '#!/bin/sh\ntouch hijacked\n');
  box.git('add', 'bin');
  const result = commitMemory(box, { env: { PATH: ['bin', box.path('bin'), ...system].join(delimiter) } });
  waitForBackground(box);
  expect(result.status).toBe(0);
  expect(result.stderr).toMatch(/^squad: not found.*\n$/);
  expect(box.exists('hijacked')).toBe(false);
});

test('a commit in a checkout of the state branch undoes no newer entry', () => {
  const box = teamRepository('orphan');
  const state = new Sandbox();
  box.git('worktree', 'add', '-q', state.dir, 'squad-state');
  append(state, 'decisions.md', decision('By hand'));
  state.git('commit', '-qam', 'Add one');

  append(state, 'decisions.md', decision('By hand again'));
  box.squad('state', 'append', 'decisions.md', { input: decision('Newer') });
  box.squad('state', 'write', 'directives.md', { input: '- Be brief.\n' });
  expect(state.run('git', ['commit', '-qam', 'Add another']).stderr).toContain('squad hooks refresh');
  state.squad('hooks', 'refresh');
  state.git('commit', '-qam', 'Add another');
  const text = box.squad('state', 'read', 'decisions.md');
  expect(['By hand\n**By', 'By hand again\n**By', 'Newer\n**By'].map((part) => count(text, part))).toEqual([
    1, 1, 1,
  ]);
  expect(box.squad('state', 'read', 'directives.md')).toBe('- Be brief.\n');

  append(state, 'decisions.md', `ghp_${'a1B2c3D4e5F6'.repeat(3)}\n`);
  expect(state.run('git', ['commit', '-qam', 'Leak']).stderr).toContain('looks like a secret');
});

import * as fs from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { classOf } from '../../src/backends/ownership.ts';
import { MERGED_BY_ENTRY } from '../../src/hooks/plan-merge-driver.ts';
import { decision, teamRepository } from '../support/teams.js';
import { append, count, DECISIONS } from './support.js';

const scoped = (title) => `${decision(title)}**Scope:** api\n`;

function diverged() {
  const box = teamRepository('local', { '.gitattributes': `${DECISIONS} merge=union\n` });
  box.git('branch', 'topic');
  box.squad('state', 'append', 'decisions.md', { input: scoped('Ours') });
  box.commit().git('switch', '-q', 'topic');
  append(box, DECISIONS, scoped('Theirs'));
  return box.commit();
}

test.each(['merge', 'rebase'])('two entries that end in the same line both keep it in a %s', (command) => {
  const box = diverged();
  box.at('src').git(command, '-q', 'main');
  for (const title of ['Ours', 'Theirs']) expect(count(box.read(DECISIONS), scoped(title))).toBe(1);
  expect(box.git('status', '--porcelain')).toBe('');
});

test('without Squad the driver falls back to a union, and loses neither side', () => {
  const box = diverged();
  fs.rmSync(box.path('.git/squad'), { recursive: true });
  const PATH = process.env.PATH.split(delimiter)
    .filter((dir) => !fs.existsSync(`${dir}/squad`))
    .join(delimiter);
  expect(box.run('git', ['merge', '-q', '--no-edit', 'main'], { env: { PATH } }).status).toBe(0);
  for (const title of ['Ours', 'Theirs']) expect(box.read(DECISIONS)).toContain(`**What:** ${title}`);
});

test("moving to a git backend takes the driver away, and leaves the user's attributes", () => {
  const box = teamRepository().write({ '.git/info/attributes': '*.png binary' });
  box.squad('hooks', 'install');
  expect(box.git('check-attr', 'merge', '.squad/agents/wren/history.md')).toContain('merge: squad');
  box.squad('upgrade', '--state-backend', 'orphan');
  expect(box.read('.git/info/attributes')).toBe('*.png binary');
  expect(box.read('.git/config')).not.toContain('merge');
});

test('the driver is set only for what the ownership table calls memory or logs', () => {
  for (const pattern of MERGED_BY_ENTRY)
    expect(classOf(pattern.replaceAll('**/', '').replaceAll('*', 'x')), pattern).toMatch(/memory|logs/);
});

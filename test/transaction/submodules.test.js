import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { teamRepository } from '../support/teams.js';

test.each([
  ['checked out', true],
  ['not checked out', false],
])('a move refuses to commit files in a submodule that is %s', (_, isCheckedOut) => {
  const box = teamRepository();
  fs.mkdirSync(box.path('.github'));
  if (isCheckedOut) box.git('clone', '.', '.github');
  box.git('update-index', '--add', '--cacheinfo', `160000,${box.git('rev-parse', 'HEAD')},.github`);
  box.git('commit', '-m', 'Add a submodule');
  const head = box.git('rev-parse', 'HEAD');

  const { status, stderr } = box.trySquad('upgrade', '--state-backend', 'orphan');

  expect(stderr).toContain('.github is a submodule');
  expect(status).not.toBe(0);
  expect(box.git('rev-parse', 'HEAD')).toBe(head);
  expect(box.git('status', '--porcelain')).toBe('');
});

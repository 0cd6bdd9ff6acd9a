import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { teamRepository } from '../support/teams.js';

test('undo writes nothing from a journal file that is cut short', () => {
  const box = teamRepository();
  box.squad('state', 'delete', 'agents/wren/history.md');
  const file = box.path('.git/squad/journal', fs.readdirSync(box.path('.git/squad/journal')).sort()[0]);
  fs.truncateSync(file, fs.statSync(file).size - 5);

  expect(box.trySquad('undo').stderr).toContain('is cut short');
  expect(box.exists('.squad/agents/wren/history.md')).toBe(false);
});

test('an empty pending file is named, with its remedy', () => {
  const box = teamRepository().write({ '.git/squad/pending': '' });

  expect(box.trySquad('status').stderr).toContain('pending is cut short. Delete it');
});

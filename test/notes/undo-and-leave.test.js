import { expect, test } from 'vitest';
import { publishedTeam, syncAll } from '../sync/support.js';
import { contents, plainNote, work } from './support.js';

test('a published note can be undone, and later notes stay', async () => {
  const { first, second } = await publishedTeam('two-layer');
  first.squad('notes', 'add', 'Mistaken', '--agent', 'wren');
  plainNote(work(first, 'a.js'), { decision: 'Later' });
  await syncAll(first, second);
  first.squad('undo');
  await syncAll(first, second);
  for (const box of [first, second]) expect(await contents(box)).toEqual(['Later']);
});

test('undo refuses once the note has been added to, and leaving two-layer says what becomes of notes', async () => {
  const { first } = await publishedTeam('two-layer');
  first.squad('notes', 'add', 'First', '--agent', 'wren');
  plainNote(first, { decision: 'Second' });
  expect(first.trySquad('undo').stderr).toContain('would overwrite later edits');
  expect(await contents(first)).toEqual(['First', 'Second']);
  expect(first.trySquad('upgrade', '--state-backend', 'orphan').stderr).toContain('only two-layer syncs');
});

import { expect, test } from 'vitest';
import { settleWithArchive } from '../../src/merge/merge-archived.ts';
import { decision, merge, mergeCleanly, pasted } from './support.js';

const [A, B, C] = ['a', 'b', 'c'].map((name, index) => decision(name, index + 1));
const X = '- queues retry\n';
const settle = (...versions) =>
  settleWithArchive(...versions.map((files) => files.map((text) => Buffer.from(text)))).join('|');

test('a bullet that outlived its entry does not outlive its own removal', () => {
  expect(mergeCleanly('a.md', A + B + X, A + X, A + B)).toBe(A);
});

test('a bullet that both sides hung on another entry is kept once', () => {
  const [doc, tip, other] = [pasted('p'), '\n### Tip\nRetry.\n', '\n### Note\nWait.\n'];
  expect(
    mergeCleanly('a.md', doc + B + X + other, doc + tip + X + other, doc + X + other).split(X),
  ).toHaveLength(2);
  expect(mergeCleanly('a.md', A + X, A + B + X, A + C + X)).toBe(A + B + X + C);
});

test('entries in conflict keep their bullets', () => {
  const [ours, theirs] = ['do x', 'do y'].map((words) => A.replace('do a', words) + X);
  expect(merge('a.md', A + X, ours, theirs).text).toBe(ours + theirs);
  expect(merge('a.md', A + X + B, ours + B, B).text).toBe(ours + B);
});

test('a new entry keeps a last bullet that an archived entry had too', () => {
  expect(mergeCleanly('a.md', A + X + B, B + C + X, B)).toBe(B + C + X);
});

test('an entry that one side archived and the other deleted is gone', () => {
  expect(settle([A + B, ''], [B, A], [B, ''], [B, A]).trim()).not.toContain('do a');
});

test('an archived entry stays when the other side only added a paragraph to it', () => {
  expect(settle([A, ''], ['', A], [`${A}More.\n`, ''], ['More.\n', A])).toBe(`More.\n|${A}`);
});

import { describe, expect, test } from 'vitest';
import { mergeText } from '../../src/merge/merge-text.ts';
import { merge, mergeCleanly } from './support.js';

const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;

describe('JSON', () => {
  test('merges by key, at any depth, and keeps the layout', () => {
    const versions = [{ a: { x: 1 }, gone: 1 }, { a: { x: 2 } }, { a: { x: 1, y: 1 }, gone: 1 }];
    expect(mergeCleanly('a.json', ...versions.map(json))).toBe(json({ a: { x: 2, y: 1 } }));
  });

  test('arrays keep additions and removals from both sides', () => {
    expect(mergeCleanly('a.json', '[1,2]', '[2,3]', '[1,2,4]')).toBe('[2,3,4]');
  });

  test('keys that objects inherit are ordinary keys', () => {
    expect(mergeCleanly('a.json', '{}', '{"__proto__":1}', '{"constructor":2}')).toBe(
      '{"__proto__":1,"constructor":2}',
    );
  });

  test('a value that loses is handed back with its whole file', () => {
    const { text, conflicts } = merge('a.json', '{"a":{"b":0}}', '{"a":{"b":1}}', '{"a":{"b":2},"c":1}');
    expect(text).toBe('{"a":{"b":1},"c":1}');
    expect(conflicts).toEqual([{ title: 'a.b', displaced: Buffer.from('{"a":{"b":2},"c":1}') }]);
  });

  test('an edit outlives a deletion', () => {
    expect(merge('a.json', '{"a":0}', '{}', '{"a":1}')).toMatchObject({
      text: '{"a":1}',
      conflicts: [{ title: 'a' }],
    });
    expect(merge('a.json', '{"a":0}', undefined, '{"a":1}')).toMatchObject({
      text: '{"a":1}',
      conflicts: [{ title: 'a.json' }],
    });
  });

  test.each([
    ['cut short', '{"a":'],
    ['with a number too long to rewrite', '{"a":12345678901234567891}'],
    ['nested very deeply', '['.repeat(50_000) + ']'.repeat(50_000)],
  ])('%s is kept whole', (_, odd) => {
    const { text, conflicts } = merge('a.json', '{}', odd, '{"b":1}');
    expect([text, conflicts[0].displaced.toString()]).toEqual([odd, '{"b":1}']);
  });
});

describe('JSON Lines', () => {
  test('merge by line', () => {
    expect(mergeCleanly('a.jsonl', '1\n2\n', '2\n3\n3\n5', '1\n2\n3\n4\n')).toMatch(/^2\n3\n3\n5\n4\n$/);
  });

  test('both sides may drop old records and add their own', () => {
    expect(mergeCleanly('a.jsonl', '{"n":1}\n', '{"n":2}\n', '{"n":3}\n')).toBe('{"n":2}\n{"n":3}\n');
  });
});

test('an edited text file outlives its deletion whole', () => {
  expect(merge('a.txt', 'a\nb\n', undefined, 'a\nc\n')).toMatchObject({
    text: 'a\nc\n',
    conflicts: [{ title: 'a.txt' }],
  });
});

test('of two binary files one stays and the other is handed back', () => {
  const { text, conflicts } = merge('a.png', '\0', '\0b', '\0a');
  expect(text).toBe('\0a');
  expect(conflicts).toEqual([{ title: 'a.png', displaced: Buffer.from('\0b') }]);
});

describe('mergeText', () => {
  test.each([
    ['separate edits', 'a\nb\nc\n', 'A\nb\nc\n', 'a\nb\nC\n', 'A\nb\nC\n'],
    ['a shared edit', 'a\nb\nc\n', 'A\nb\nc\n', 'A\nb\nc\nd', 'A\nb\nc\nd'],
    [
      'edits among repeated lines',
      'x\n}\n}\nx\n}\n',
      'y\n}\n}\nx\n}\n',
      'x\n}\n}\nx\n}\n}\n',
      'y\n}\n}\nx\n}\n}\n',
    ],
    ['two edits to one line', 'a\n', 'b\n', 'c\n', undefined],
    ['an edit and a deletion', 'a\nb\n', 'a\n', 'a\nB\n', undefined],
    ['two insertions in one place', 'a\n', 'a\nb\n', 'a\nc\n', undefined],
  ])('%s', (_, base, ours, theirs, expected) => {
    expect(mergeText(base, ours, theirs)).toBe(expected);
    expect(mergeText(base, theirs, ours)).toBe(expected);
  });
});

import { expect, test } from 'vitest';
import { splitEntries } from '../../src/merge/entries.ts';
import { mergeContent } from '../../src/merge/merge-content.ts';
import { mergeText } from '../../src/merge/merge-text.ts';
import { NewEntries } from '../../src/merge/new-entries.ts';

const repeat = (times, make) => Array.from({ length: times }, (_, index) => make(index)).join('');
const merge = (key, ...versions) =>
  mergeContent(key, ...versions.map((text) => Buffer.from(text))).content.toString();

test.each([
  ['entries', 'a.md', repeat(50_000, (n) => `\n### 2031-04-01: ${n}\nbody ${n}\n`)],
  ['identical entries', 'a.md', '### a\nb\n'.repeat(50_000)],
  ['bullets in one entry', 'a.md', `## Learnings\n${repeat(100_000, (n) => `- ${n}\n`)}`],
  ['open fences', 'a.md', '```js\n'.repeat(100_000)],
  ['characters in a line', 'a.md', `### ${' '.repeat(2e6)}x${'-'.repeat(2e6)}\n${'-'.repeat(2e6)}x\n`],
  ['records', 'a.jsonl', repeat(100_000, (n) => `{"n":${n}}\n`)],
])('merges a file with very many %s', (_, key, base) => {
  expect(merge(key, base, `${base}- x\n`, `${base}- y\n`) === `${base}- x\n- y\n`).toBe(true);
});

test('merges very many additions that share a title', () => {
  const side = (name) => repeat(25_000, (n) => `### Directive\n${name} ${n}\n`);
  expect(splitEntries(merge('a.md', '', side('a'), side('b')))).toHaveLength(50_000);
});

test('mergeText takes very many scattered edits', () => {
  const version = (...edited) => repeat(100_000, (n) => `${edited.includes(n % 4) ? 'new' : 'old'} ${n}\n`);
  expect(mergeText(version(), version(0), version(2)) === version(0, 2)).toBe(true);
});

test('a stray with very many namesakes adds them all', () => {
  const file = (name) => Buffer.from(repeat(40_000, (n) => `### Directive\n${name} ${n}\n`));
  const fresh = new NewEntries(file('a'));
  fresh.exclude(file('b'));
  expect(splitEntries(fresh.addTo(file('b')).toString())).toHaveLength(80_000);
});

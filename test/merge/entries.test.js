import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffEntries } from '../../src/merge/diff-entries.ts';
import { entryIdentity, splitEntries } from '../../src/merge/entries.ts';
import { decision, pasted, SEED } from './support.js';

const titles = (text) => splitEntries(text).map(({ title }) => title);

describe('splitEntries', () => {
  test('gives exact slices, with a preamble at level 0', () => {
    expect(splitEntries('intro\n\n### One\nbody\n#### Detail\n### Two')).toEqual([
      { text: 'intro\n\n', title: '', level: 0, offset: 0 },
      { text: '### One\nbody\n#### Detail\n', title: 'One', level: 3, offset: 7 },
      { text: '### Two', title: 'Two', level: 3, offset: 32 },
    ]);
    expect(splitEntries('')).toEqual([]);
  });

  test.each([
    [
      'a file title and groups',
      '# Wren\n## Learnings\n### a\n### b\n## Recent Updates\n### c\n',
      ['Wren', 'Learnings', 'a', 'b', 'Recent Updates', 'c'],
    ],
    [
      'a pasted document',
      `# Decisions\n${pasted('a')}${pasted('b')}`,
      ['Decisions', 'Decision: a', 'Decision: b'],
    ],
    ['an entry after a pasted document', pasted('a') + decision('b'), ['Decision: a', '2031-04-01: b']],
    ['a signed entry after a pasted document', `${pasted('a')}### b\n**By:** Moss\n`, ['Decision: a', 'b']],
    [
      'sections under a dated heading',
      `${decision('a')}## Context\n### Detail\n## Rollout\n${decision('b')}`,
      ['2031-04-01: a', '2031-04-01: b'],
    ],
    ['a document under a bare dated heading', `### 2031-04-01: a\n${pasted('a')}`, ['2031-04-01: a']],
    ['an untitled decision file', '# Use queues\n## Context\nx\n## Decision\ny\n', ['Use queues']],
    [
      'subsections of a dated entry',
      '## 2031-04-01: a\n### Learnings\n### Tests\n## 2031-04-02: b\n',
      ['2031-04-01: a', '2031-04-02: b'],
    ],
    [
      'dated entries under any heading',
      '## Sprint\n### a (2031-04-01)\n### b (2031-04-02)\n',
      ['Sprint', 'a (2031-04-01)', 'b (2031-04-02)'],
    ],
    ['a BOM and CRLF', '\uFEFF# Decisions\r\n### a\r\nx\r\n', ['Decisions', 'a']],
    ['front matter', '---\nname: x\n# comment\n---\n# Skill\n', ['', 'Skill']],
    ['headings in fences', '### a\n```sh\n# note\n```\n~~~~\n~~~\n### no\n~~~~\n### b\n', ['a', 'b']],
    ['an example entry in a fence', `### a\n\`\`\`md\n${decision('no')}\`\`\`\n\n### b\n`, ['a', 'b']],
    [
      'fences inside quoted Markdown',
      '### a\n```md\n```sh\nls\n```\n### no\n```\n### b\n```\nx\n```\n',
      ['a', 'b'],
    ],
    ['a fence that is never closed', '### a\n```\ncode\n### b\n', ['a', 'b']],
    [
      'an open fence before a closed one',
      `### a\n\`\`\`\ncode\n${decision('b')}\`\`\`sh\n# note\n\`\`\`\n### c\n`,
      ['a', '2031-04-01: b', 'c'],
    ],
    ['hashes that are no heading', '### a\n#12 is fixed\n    # code\n', ['a']],
  ])('handles %s', (_, text, expected) => {
    expect(titles(text.replace(/^\n/, ''))).toEqual(expected);
  });

  test('keeps every character', async () => {
    const piece = fc.constantFrom(
      '# ',
      '## ',
      '### ',
      '2031-04-01',
      'Context',
      '```',
      '~~~',
      '---',
      'a: b',
      '\n',
      '\n',
      '\r\n',
      '\uFEFF',
      'é',
    );
    const keepsText = fc.property(fc.string({ unit: piece, size: 'medium' }), (text) => {
      const entries = splitEntries(text);
      expect(entries.map((entry) => entry.text).join('')).toBe(text);
      for (const entry of entries) expect(text.startsWith(entry.text, entry.offset)).toBe(true);
    });
    await fc.assert(keepsText, { seed: SEED, numRuns: 500 });
  });
});

test('entryIdentity ignores line endings and separators, and nothing else', () => {
  for (const copy of [
    '### a\nx\n',
    '### a\r\nx\r\n\r\n',
    '### a\nx\n\n---\n\n',
    '\n### a\nx',
    '\n---\n\n### a\nx\n',
  ]) {
    expect(entryIdentity(copy)).toBe(entryIdentity('### a\nx'));
  }
  expect(entryIdentity('### a\nx\n---\ny')).not.toBe(entryIdentity('### a\nx\ny'));
});

describe('diffEntries', () => {
  test('tells additions, removals and changes apart', () => {
    const edited = decision('b').replace('do b', 'undo b');
    const diff = diffEntries(decision('a') + decision('b'), edited + decision('c'));
    expect(diff.added.map(({ title }) => title)).toEqual(['2031-04-01: c']);
    expect(diff.removed.map(({ title }) => title)).toEqual(['2031-04-01: a']);
    expect(diff.changed).toMatchObject([
      { before: { title: '2031-04-01: b' }, after: { text: expect.stringContaining('undo') } },
    ]);
  });

  test('ignores moves and line endings', () => {
    const after = (decision('b') + decision('a')).replaceAll('\n', '\r\n');
    expect(diffEntries(decision('a') + decision('b'), after)).toEqual({
      added: [],
      removed: [],
      changed: [],
    });
  });

  test('counts a repeat as an addition', () => {
    expect(diffEntries(decision('a'), decision('a') + decision('a')).added).toHaveLength(1);
  });
});

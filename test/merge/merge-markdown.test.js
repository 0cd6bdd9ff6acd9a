import { describe, expect, test } from 'vitest';
import { count, decision, merge, mergeCleanly, pasted } from './support.js';

const TITLE = '# Decisions\n';
const [A, B, C, D] = ['a', 'b', 'c', 'd'].map((name, index) => decision(name, index + 1));
const clean = (...versions) => mergeCleanly('decisions.md', ...versions);
const crlf = (text) => text.replaceAll('\n', '\r\n');

describe('additions', () => {
  test('interleave by date, and keep the lines that they share', () => {
    expect(clean(TITLE, TITLE + A + C, TITLE + B + D)).toBe(TITLE + A + B + C + D);
  });

  test('keep pasted documents whole', () => {
    expect(clean(TITLE, TITLE + pasted('x'), TITLE + pasted('y'))).toBe(TITLE + pasted('x') + pasted('y'));
  });

  test('do not land where a pasted document would swallow them', () => {
    expect(clean(TITLE, TITLE + pasted('x'), `${TITLE}\n### Tip\nt\n`)).toBe(
      `${TITLE}\n### Tip\nt\n${pasted('x')}`,
    );
  });

  test('stay below a title that the other side added', () => {
    expect(clean('', TITLE + A, B)).toBe(TITLE + A + B);
  });

  test('do not take over the sections of a document that has no title', () => {
    const untitled = '**Author:** Wren\n\n## Context\nwhy\n\n## Consequences\nfew\n';
    expect(clean('', untitled, A)).toBe(untitled + A);
  });

  test('made on both sides appear once, whatever the line endings', () => {
    expect(count(clean(TITLE, TITLE + A + B, TITLE + crlf(A) + C), 'do a')).toBe(1);
  });

  test('repeated within one side stay', () => {
    expect(clean(TITLE, TITLE + A + A, TITLE + A + B)).toBe(TITLE + A + A + B);
  });

  test('that only share a title are both kept', () => {
    const namesake = A.replace('do a', 'do more');
    expect(clean(TITLE, TITLE + A, TITLE + namesake)).toBe(TITLE + A + namesake);
  });

  test.each([
    ['bullets', '## Learnings\n- a\n', '- b\n', '- c\n'],
    ['lines in a file without headings', 'a\n', 'b\nz\n', 'c\n'],
    ['fields that end alike', 'a\n', '\n**What:** b\n**Scope:** api\n', '\n**What:** c\n**Scope:** api\n'],
    ['plain paragraphs that end alike', 'a\n', '\nb\nScope: api\n', '\nc\nScope: api\n'],
    ['code', A, '```\nb\nend\n```\n', '```\nc\nend\n```\n'],
    ['subsections', A, '#### b\n- same\n', '#### c\n- same\n'],
    ['a line and an entry', A, '- more\n', B],
  ])('of %s follow each other', (_, base, first, second) => {
    expect(clean(base, base + first, base + second)).toBe(base + first + second);
  });

  test('are not glued to a last line without a newline', () => {
    expect(clean('- a', '- a\n- b', '- a\n- c')).toBe('- a\n- b\n- c');
    expect(clean('### a', '### a\n### b', '### a\n### c')).toBe('### a\n### b\n### c');
  });

  test('keep the blank line that their writer put after them', () => {
    expect(clean(undefined, '### a\nx\n\n', '### b\ny\n\n')).toBe('### a\nx\n\n### b\ny\n\n');
  });
});

describe('deletions and moves', () => {
  test('an archived entry stays away while the other side appends', () => {
    expect(clean(TITLE + A + B, TITLE + B, TITLE + A + B + C)).toBe(TITLE + B + C);
  });

  test('lines appended to an archived entry outlive it', () => {
    expect(clean(TITLE + A + B, TITLE + A + C, `${TITLE + A + B}- new\n`)).toBe(`${TITLE + A}- new\n${C}`);
  });

  test('a bullet that outlived its entry on one side only is not doubled', () => {
    expect(clean(TITLE + A, `${TITLE}- new\n`, `${TITLE + A}- new\n`)).toBe(`${TITLE}- new\n`);
  });

  test('only the additions outlive a deleted file', () => {
    expect(clean(TITLE + A, undefined, TITLE + A + B)).toBe(B);
    expect(clean(TITLE + A + B, undefined, TITLE + B)).toBeUndefined();
  });

  test('a moved entry takes the edit with it', () => {
    const edited = A.replace('do a', 'redo a');
    expect(clean(TITLE + A + B + C, TITLE + B + C + A, TITLE + edited + B + C)).toBe(TITLE + B + C + edited);
  });

  test('a moved entry that the other side deleted is gone', () => {
    expect(clean(TITLE + A + B + C, TITLE + B + C + A, TITLE + B + C)).toBe(TITLE + B + C);
  });

  test('a retitled entry takes the appended lines with it', () => {
    const retitled = A.replace(': a', ': z');
    expect(clean(A + B, retitled + B, `${A}- more\n${B}`)).toBe(`${retitled}- more\n${B}`);
  });

  test('a bullet that takes the place of an archived one is no edit', () => {
    const title = '## Learnings\n';
    expect(clean(`${title}- old news\n`, title, `${title}- queues retry\n`)).toBe(`${title}- queues retry\n`);
  });

  test('an archived entry is not mistaken for a later one with its title', () => {
    const [first, second] = ['do more', 'do less'].map((what) => A.replace('do a', what));
    expect(clean(A + B, B + first, B + second)).toBe(B + second + first);
  });

  test('an entry is the same one after a document has swallowed it', () => {
    const tip = '\n### Tip\nt\n';
    const merged = clean(TITLE + tip, TITLE + pasted('x') + tip, TITLE + pasted('y') + tip);
    expect(merged).toBe(TITLE + pasted('x') + pasted('y') + tip);
  });
});

describe('without a base', () => {
  test('shared entries appear once', () => {
    expect(clean(undefined, TITLE + A + B, TITLE + A + C)).toBe(TITLE + A + B + C);
  });

  test('a shared entry may have grown on either side', () => {
    expect(clean(undefined, `${A}- x\n${B}`, A + C)).toBe(`${A}- x\n${B}${C}`);
    expect(clean(undefined, `${A}- x\n`, `${A}- y\n`)).toBe(`${A}- x\n- y\n`);
  });

  test('a title and a group appear once', () => {
    const history = (owner, bullet) => `# Wren\n- ${owner}\n\n## Learnings\n- ${bullet}\n`;
    expect(clean(undefined, history('a', 'x'), history('b', 'y'))).toBe(
      '# Wren\n- a\n- b\n\n## Learnings\n- x\n- y\n',
    );
  });
});

describe('conflicts', () => {
  test('edits to different lines are none', () => {
    const merged = clean(A, A.replace('Wren', 'Moss'), A.replace('do a', 'redo a'));
    expect(merged).toBe(A.replace('Wren', 'Moss').replace('do a', 'redo a'));
  });

  test('two edits to one line are both kept', () => {
    const base = '### Café\nuse tabs\n';
    const { text, conflicts } = merge('a.md', base, '### Café\nfour\n', '### Café\ntwo\n');
    expect(text).toBe('### Café\nfour\ntwo\n');
    expect(conflicts).toEqual([{ title: 'Café' }]);
  });

  test('two versions of a decision each stay whole', () => {
    const [first, second] = ['keep a', 'stop a'].map((what) => A.replace('do a', what));
    expect(merge('a.md', A + B, first + B, second + B)).toMatchObject({
      text: first + second + B,
      conflicts: [{ title: '2031-04-01: a' }],
    });
  });

  test('an edit outlives a deletion, with its whole entry', () => {
    const edited = A.replace('do a', 'redo a');
    const { text, conflicts } = merge('a.md', TITLE + A + B, TITLE + B, TITLE + edited + B);
    expect(text).toBe(TITLE + edited + B);
    expect(conflicts).toEqual([{ title: '2031-04-01: a' }]);
  });
});

describe('undo', () => {
  test.each([
    ['an entry', TITLE + A, TITLE + A + B, C],
    ['a bullet', '- a\n', '- a\n- b\n', '- c\n'],
    ['an append that is repeated later', TITLE, TITLE + A, A],
    ['an edit', TITLE + A, TITLE + A.replace('do a', 'redo a'), `- more\n${C}`],
    ['an edit of the last line', 'a\nb\n', 'a\nB\n', 'c\n'],
    ['an archive move', TITLE + A + B, TITLE + B, C],
    ['an edit between rules', `${A}\n---\n${B}\n---\n`, `${A}\n---\n${C}\n---\n`, `${D}\n---\n`],
  ])('of %s gives the old bytes and the later ones', (_, before, after, later) => {
    expect(clean(after, after + later, before)).toBe(before + later);
  });
});

test('bytes that are not UTF-8 survive, and so do a BOM and CRLF', () => {
  const latin = (text) => Buffer.from(text, 'latin1');
  const base = '\xEF\xBB\xBF# Caf\xE9\r\n';
  const [first, second] = ['\r\n### a\r\n\xFF\xA0\r\n', '\r\n### b\r\n\xA0\r\n'];
  expect(merge('a.md', latin(base), latin(base + first), latin(base + second)).content).toEqual(
    latin(base + first + second),
  );
});

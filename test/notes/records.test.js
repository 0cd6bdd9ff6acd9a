import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatNote, mergeNote, parseNote } from '../../src/sync/note-records.ts';

const fieldsOf = (text) => parseNote(Buffer.from(text)).map(({ fields }) => fields);
const settings = { seed: 1, numRuns: 300 };

test.each([
  '{"a":"}"}{"b":2}',
  '\uFEFF{\r\n "a": "}"\r\n}\r\n\r\n{"b":2}\r\n',
  '[{"a":"}"},\n{"b":2}]',
  '```json\n{"a":"}"}\n```\n{"b":2}\n{"b": 2}',
])('%j holds two records', (text) => {
  expect(fieldsOf(text)).toEqual([{ a: '}' }, { b: 2 }]);
});

test('prose and broken JSON are kept as text, and hide no later record', () => {
  expect(fieldsOf('Plain words\n\n{"cut": "sho\n\n{"b":2}')).toEqual([
    { content: 'Plain words' },
    { content: '{"cut": "sho' },
    { b: 2 },
  ]);
  expect(fieldsOf(`${'{'.repeat(500_000)}\n{"b":2}`).at(-1)).toEqual({ b: 2 });
});

test('any bytes parse, and the records survive being written again', async () => {
  const piece = fc.constantFrom('{', '}', '"', '\\', '\n', '\n\n', '{"a":1}', ':', 'x', ',', '[');
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const objects = (records) => records.filter(({ fields }) => fields.a).length;
      const records = parseNote(Buffer.from(pieces.join('')));
      expect(objects(parseNote(formatNote(records)))).toBeGreaterThanOrEqual(objects(records));
    }),
    settings,
  );
});

test('the merge is symmetric, keeps additions and honours removals', async () => {
  const side = fc.uniqueArray(fc.nat(6));
  const noteOf = (numbers) => formatNote(numbers.map((n) => ({ text: JSON.stringify({ n }) })));
  await fc.assert(
    fc.property(side, side, side, (base, ours, theirs) => {
      const merged = mergeNote(noteOf(base), noteOf(ours), noteOf(theirs));
      const expected = [...new Set([...ours, ...theirs])].filter(
        (n) => !base.includes(n) || (ours.includes(n) && theirs.includes(n)),
      );
      expect(merged).toEqual(mergeNote(noteOf(base), noteOf(theirs), noteOf(ours)));
      expect(
        parseNote(merged)
          .map(({ fields }) => fields.n)
          .sort(),
      ).toEqual(expected.sort());
    }),
    settings,
  );
});

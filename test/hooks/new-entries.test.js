import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { NewEntries } from '../../src/merge/new-entries.ts';
import { decision } from '../support/teams.js';

function takeIn(current, stray, ...former) {
  const entries = new NewEntries(Buffer.from(stray));
  for (const version of [current, ...former]) entries.exclude(Buffer.from(version));
  return entries.isEmpty ? current : entries.addTo(Buffer.from(current)).toString();
}

const HISTORY = '# Wren\n\n## Learnings\n\n- One\n\n## Notes\n\nCafé.\n';

test.each([
  [
    'a bullet joins its list',
    '## Learnings\n\n- One\n- Two\n  - One\n',
    HISTORY.replace('One\n', 'One\n- Two\n  - One\n'),
  ],
  ['any line ending will do', '# Wren\r\r## Learnings\r- Two\r', HISTORY.replace('One\n', 'One\n- Two\n')],
  ['a heading alone is kept', '# Never force-push\n', `${HISTORY}\n# Never force-push\n`],
  ['bare lines go to the end', '- Two', `${HISTORY}- Two\n`],
  ['another title on top adds nothing', `# History of Wren\n\n## Learnings\n- One\n`, HISTORY],
  ['a fence stays whole', '## Notes\n\n```\nCafé.\n```\n', `${HISTORY}\n\`\`\`\nCafé.\n\`\`\`\n`],
])('%s', (_, stray, expected) => {
  expect(takeIn(HISTORY, stray)).toBe(expected);
  expect(takeIn(HISTORY.replaceAll('\n', '\r\n'), stray)).toBe(expected.replaceAll('\n', '\r\n'));
});

test('a bullet that was compacted away does not return with a new one', () => {
  expect(
    takeIn('## Learnings\n\n- Summary\n', '## Learnings\n\n- Old\n- New\n', '## Learnings\n\n- Old\n'),
  ).toBe('## Learnings\n\n- Summary\n- New\n');
});

test('two decisions with one title are both kept whole', () => {
  const [first, second] = [decision('Cache'), decision('Cache').replace('It was needed', 'It is slow')];
  expect(takeIn(first, second)).toBe(first + second);
});

test('no line of either file is lost, and taking a stray in again changes nothing', async () => {
  const piece = fc
    .nat(6)
    .chain((n) =>
      fc.constantFrom(
        decision(`D${n}`),
        `- Bullet ${n}\n`,
        `Prose ${n}\n`,
        '\n## Learnings\n',
        '\n',
        `\n### Topic ${n}\nText ${n}\n`,
        `\n\`\`\`\ncode ${n}\n\`\`\`\n`,
      ),
    );
  const file = fc.array(piece).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.property(file, file, (current, stray) => {
      const result = takeIn(current, stray);
      for (const line of (current + stray).split('\n')) expect(result).toContain(line);
      expect(takeIn(result, stray)).toBe(result);
    }),
    { seed: 1, numRuns: 500 },
  );
});

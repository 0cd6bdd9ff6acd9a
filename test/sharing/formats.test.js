import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SquadError } from '../../src/errors.ts';
import { parseExport } from '../../src/memory/sources/export-file.ts';
import { formatExport } from '../../src/sharing/format-export.ts';
import { splitHistory } from '../../src/sharing/split-history.ts';
import { upstreamExport } from './support.js';

const RUNS = { seed: 7, numRuns: 200 };
const split = (text) => splitHistory(Buffer.from(text), 'shop', 'T').toString();

test.each(['\n', '\r\n'])('a history is split into portable and project knowledge (%j)', (newline) => {
  const lines = [
    '# Wren',
    '## Key File Paths',
    'src/a.ts',
    '## LEARNINGS',
    'Be brief.',
    '```',
    '## Sprint in code',
    '```',
    '###  PR #4',
    'Merged.',
  ];
  expect(
    split(`\uFEFF${lines.join(newline)}`)
      .split(newline)
      .slice(1)
      .filter(Boolean),
  ).toEqual([
    '# Wren',
    ...lines.slice(3, 8),
    '## Project Learnings (from import — shop)',
    ...lines.slice(1, 3),
    ...lines.slice(8),
  ]);
});

test('splitting loses no line', () => {
  const line = fc.oneof(
    fc.constantFrom('## Sprint 1', '### Session à', '## Learnings', '### Critical Paths', '```', ''),
    fc.string(),
  );
  const added = /^📌 Imported|^## Project Learnings/;
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const after = split(lines.join('\n')).split('\n');
      expect(after.filter((text) => text && !added.test(text)).sort()).toEqual(lines.filter(Boolean).sort());
    }),
    RUNS,
  );
});

test('any bytes survive the export format', () => {
  const key = fc.constantFrom(
    'team.md',
    'agents/a/history.md',
    'agents/é/charter.md',
    'skills/s/SKILL.md',
    'casting/policy.json',
    'x/y',
  );
  const content = fc
    .oneof(fc.uint8Array(), fc.string({ unit: 'binary' }), fc.json())
    .map((value) => Buffer.from(value));
  fc.assert(
    fc.property(fc.array(fc.tuple(key, content)), (entries) => {
      const files = new Map(entries);
      expect(parseExport('e', Buffer.from(formatExport({ files, executable: new Set() }))).files).toEqual(
        files,
      );
    }),
    RUNS,
  );
});

test('a damaged export gives our own error, or keys inside the team', () => {
  const name = fc
    .array(fc.constantFrom('..', '/', '\\', 'a', '.git', '.squad', ':', '\0'))
    .map((parts) => parts.join(''));
  const value = fc.oneof(
    fc.jsonValue(),
    fc.array(name),
    fc.dictionary(name, fc.constantFrom('x', { charter: 'x' })),
  );
  fc.assert(
    fc.property(
      fc.constantFrom('casting', 'agents', 'skills', 'skill_names', 'files', 'team_md', 'extension'),
      value,
      (field, damage) => {
        let keys = [];
        try {
          keys = [
            ...parseExport(
              'e',
              Buffer.from(JSON.stringify(upstreamExport({ [field]: damage }))),
            ).files.keys(),
          ];
        } catch (error) {
          expect(error).toBeInstanceOf(SquadError);
        }
        for (const key of keys) expect(key).not.toMatch(/^\/|\\|(^|\/)(\.\.|\.git)(\/|$)/);
      },
    ),
    RUNS,
  );
});

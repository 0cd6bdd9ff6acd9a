import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SquadError } from '../../src/errors.ts';
import { parseExport } from '../../src/memory/sources/export-file.ts';
import { parseUpstreamList } from '../../src/memory/sources/upstream-list.ts';
import { formatExport } from '../../src/sharing/format-export.ts';
import { readBundle } from '../../src/sharing/plugins/bundle.ts';
import { readMarketplaces } from '../../src/sharing/plugins/marketplaces.ts';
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

test('splitting loses no line', async () => {
  const line = fc.oneof(
    fc.constantFrom('## Sprint 1', '### Session à', '## Learnings', '### Critical Paths', '```', ''),
    fc.string(),
  );
  const added = /^📌 Imported|^## Project Learnings/;
  await fc.assert(
    fc.property(fc.array(line), (lines) => {
      const after = split(lines.join('\n')).split('\n');
      expect(after.filter((text) => text && !added.test(text)).sort()).toEqual(lines.filter(Boolean).sort());
    }),
    RUNS,
  );
});

test('any bytes survive the export format', async () => {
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
  await fc.assert(
    fc.property(fc.array(fc.tuple(key, content)), (entries) => {
      const files = new Map(entries);
      expect(parseExport('e', Buffer.from(formatExport({ files, executable: new Set() }))).files).toEqual(
        files,
      );
    }),
    RUNS,
  );
});

test('a damaged export gives our own error, or keys inside the team', async () => {
  const name = fc
    .array(fc.constantFrom('..', '/', '\\', 'a', '.git', '.squad', ':', '\0'))
    .map((parts) => parts.join(''));
  const value = fc.oneof(
    fc.jsonValue(),
    fc.array(name),
    fc.dictionary(name, fc.constantFrom('x', { charter: 'x' })),
  );
  await fc.assert(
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

const bundleWith = (file) => (bytes) =>
  readBundle('kit', {
    contents: new Map([
      [file, bytes],
      ['skills/a.md', Buffer.from('A')],
    ]),
    isExecutable: () => false,
  });
const MANIFEST = { id: 'kit', version: '1', files: [{ source: 'skills/a.md', target: 'skills/a/SKILL.md' }] };

test.each([
  [
    'upstream.json',
    parseUpstreamList,
    { upstreams: [{ name: 'org', type: 'git', source: 'a/b', ref: 'main' }] },
  ],
  [
    'marketplaces.json',
    (bytes) => readMarketplaces({ read: () => bytes }),
    { marketplaces: [{ name: 'kit', source: 'a/b' }] },
  ],
  ['plugin.json', bundleWith('plugin.json'), MANIFEST],
  ['plugin.yaml', bundleWith('plugin.yaml'), MANIFEST],
  ['an export', (bytes) => parseExport('e', bytes), upstreamExport({ files: { a: { base64: 'AA==' } } })],
])('%s, damaged anywhere, is read or gives our own error', async (_, read, sound) => {
  const text = JSON.stringify(sound);
  await read(Buffer.from(text));
  const odd = fc.constantFrom('../x', '/x', '', '__proto__', { toString: 1, valueOf: 1 });
  const withValue = fc.tuple(fc.nat(12), fc.oneof(odd, fc.jsonValue())).map(([place, damage]) => {
    let seen = 0;
    return JSON.stringify(sound, (_key, value) => (seen++ === place ? damage : value));
  });
  const withText = fc
    .tuple(
      fc.nat(text.length),
      fc.nat(8),
      fc.oneof(fc.string(), fc.constantFrom('&a [*a]', '\n- ', '!!binary ', '\0')),
    )
    .map(([at, length, damage]) => text.slice(0, at) + damage + text.slice(at + length));
  await fc.assert(
    fc.property(fc.oneof(withValue, withText), async (damaged) => {
      try {
        await read(Buffer.from(damaged));
      } catch (error) {
        expect(error).toBeInstanceOf(SquadError);
      }
    }),
    RUNS,
  );
});

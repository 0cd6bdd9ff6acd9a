import * as fs from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BACKENDS, decision, teamRepository } from '../support/teams.js';
import { countLines, filler, lostLines, open, readText, repeat, sdk } from './support.js';

const dated = (index) =>
  `\n### 2026-01-${10 + Math.floor(index / 10)}: Choice ${index}\n**By:** Wren\n${filler(index)}\n`;
const HISTORY = 'agents/wren/history.md';
const FILES = {
  '.squad/decisions.md': `# Decisions\n${repeat(100, dated)}`,
  '.squad/decisions/inbox/moss-doc.md':
    '# Decision: Use queues\n\n**Date:** 2026-02-01\n\n## Context\n\nBursts.\n',
  '.squad/decisions/inbox/wren-bare.md': 'No heading at all',
  [`.squad/${HISTORY}`]: `# Project Context\n\n- **Owner:** Ada\n\n## Learnings\n\n${repeat(60, (index) => `- ${filler(index)}\n`)}`,
};
const KEYS = [
  'decisions.md',
  'decisions-archive.md',
  'directives.md',
  HISTORY,
  'agents/wren/history-archive.md',
];
const readAll = (squad) => Promise.all(KEYS.map((key) => readText(squad, key)));

describe.each(BACKENDS)('on %s', (backend) => {
  test('a nap meets the budgets, keeps the newest entries and loses no line', async () => {
    const box = teamRepository(backend, FILES);
    const squad = await open(box);
    const ids = async () =>
      (await sdk.search(squad, { query: 'bursts heading topic3' })).map(({ id }) => id).sort();
    const idsBefore = await ids();
    box.squad('nap', '--dry-run');
    expect(await sdk.napIsDue(await squad.state.snapshot())).toBe(true);
    box.squad('nap');
    const texts = await readAll(squad);
    expect(lostLines(countLines(...Object.values(FILES)), countLines(...texts))).toEqual([]);
    expect(texts[0].length).toBeLessThanOrEqual(20_000);
    expect(texts[0]).toMatch(
      /^# Decisions\n[^]*Choice 99[^]*Use queues[^]*# Decision: wren-bare\n\nNo heading at all\n$/,
    );
    expect(texts[3].length).toBeLessThanOrEqual(12_000);
    expect(texts[3]).toMatch(/Owner:\*\* Ada\n\n## Learnings\n[^]*Note 59 /);
    expect(await ids()).toEqual(idsBefore);
    expect(await sdk.napIsDue(await squad.state.snapshot())).toBe(false);
    expect(await sdk.nap(squad)).toMatchObject({ folded: [], moves: [] });
    await sdk.nap(squad, { deep: true });
    expect((await readText(squad, 'decisions.md')).length).toBeLessThanOrEqual(10_000);
  });
});

test('P2: 145 KB of undated entries meet the budget, and an old permanent rule stays active', async () => {
  const undated = repeat(380, (index) => `\n### Choice ${index}\n${filler(index)}\n`);
  const squad = await open(
    teamRepository('local', {
      '.squad/decisions.md': `# Decisions\n${decision('User directive — no force pushes', 'Ada', '2019-01-01')}${undated}`,
    }),
  );
  await sdk.nap(squad);
  const text = await readText(squad, 'decisions.md');
  expect(text.length).toBeLessThanOrEqual(20_000);
  expect(text).toMatch(/no force pushes[^]*Choice 379/);
  expect((await sdk.briefing(squad, { agent: 'moss' })).text).toMatch(
    /# Standing rules\n\n.*no force pushes/,
  );
});

test('rules that alone exceed the budget move to directives.md, never to the archive', async () => {
  const rules = repeat(70, (index) => `\n### 2020-01-01: Never do thing ${index}\n${filler(index)}\n`);
  const squad = await open(teamRepository('local', { '.squad/decisions.md': `# Decisions\n${rules}` }));
  expect((await sdk.nap(squad)).moves).toMatchObject([{ to: 'directives.md' }]);
  expect(await readText(squad, 'directives.md')).toContain('Never do thing 0\n');
});

test('P3: entries do not move from a tracked file to an ignored one', () => {
  const box = teamRepository('local', { ...FILES, '.gitignore': '*-archive.md\n' });
  const before = box.fingerprint();
  expect(box.trySquad('nap').stderr).toMatch(/Git ignores[^]*\.squad\/decisions-archive\.md[^]*check-ignore/);
  expect(box.fingerprint()).toEqual(before);
});

test('a BOM, CRLF and bytes that are not UTF-8 survive', () => {
  const original = Buffer.from(
    `\xEF\xBB\xBF# Decisions\n${repeat(100, (index) => `${dated(index)}caf\xE9\n`)}`.replaceAll('\n', '\r\n'),
    'latin1',
  );
  const box = teamRepository('local', { '.squad/decisions.md': original });
  box.squad('nap');
  const [kept, archive] = KEYS.slice(0, 2).map((key) => fs.readFileSync(box.path('.squad', key), 'latin1'));
  const head = '\xEF\xBB\xBF# Decisions\r\n\r\n';
  const moved = archive.slice(archive.indexOf('###'));
  expect(head + moved + kept.slice(head.length)).toBe(original.toString('latin1'));
});

test.each([[[]], [['--deep']]])(
  'two clones that nap at once converge, with each entry once (%j)',
  async (flags) => {
    const first = teamRepository('orphan', FILES);
    const remote = first.addRemote();
    first.git('push', '-q', 'origin', 'main');
    first.squad('sync');
    const second = remote.clone();
    const squads = [await open(first), await open(second)];
    for (const [index, squad] of squads.entries()) {
      await squad.state.append(
        'decisions.md',
        repeat(1 + 4 * index, (step) => dated(150 + 10 * index + step)),
      );
      await squad.state.append(
        HISTORY,
        repeat(1 + 4 * index, (step) => `- ${filler(150 + 10 * index + step)}\n`),
      );
    }
    first.squad('nap');
    second.squad('nap', ...flags);
    for (const box of [first, second, first]) box.squad('sync');
    const [texts, others] = await Promise.all(squads.map(readAll));
    expect(texts).toEqual(others);
    const notes = (text) =>
      [...text.matchAll(/Note (\d+) /g)].map((match) => Number(match[1])).sort((a, b) => a - b);
    const expected = (count) => [...Array(count).keys(), 150, 160, 161, 162, 163, 164];
    expect(notes(texts[0] + texts[1])).toEqual(expected(100));
    expect(notes(texts[3] + texts[4])).toEqual(expected(60));
    expect(texts.join('').match(/Use queues|No heading at all/g).length).toBe(2);
    expect(await squads[0].state.list('conflicts')).toEqual([]);
  },
);

test('any Markdown is split without loss, and compacted without loss', async () => {
  const squad = await open(teamRepository());
  const line = fc.oneof(
    fc.constantFrom(
      '',
      '',
      '---',
      '```',
      '# Title',
      '## Learnings',
      '## Context',
      '### 2026-01-01: Dated',
      '### Always test',
      '# Decision: Doc',
      '**By:** Wren',
      '  indented',
      '📌 Update',
      'Label:',
    ),
    fc.nat(9999).map((index) => `${index % 2 ? '- ' : ''}${filler(index).repeat(4)}`),
  );
  const file = fc
    .tuple(fc.array(line, { minLength: 30, maxLength: 70 }), fc.constantFrom('\n', '\r\n'))
    .map(([lines, newline]) => lines.join(newline));
  await fc.assert(
    fc.property(file, async (text) => {
      expect(
        sdk
          .memoryEntries(text)
          .map((entry) => entry.text)
          .join(''),
      ).toBe(text);
      await squad.state.transact(() => ({
        ...Object.fromEntries(KEYS.map((key) => [key, null])),
        'decisions.md': text,
        [HISTORY]: text,
      }));
      await sdk.nap(squad);
      const texts = await readAll(squad);
      expect(lostLines(countLines(text, text), countLines(...texts))).toEqual([]);
      expect(await sdk.napIsDue(await squad.state.snapshot())).toBe(false);
    }),
    { seed: 4, numRuns: 60 },
  );
});

test('an undated entry stays an entry of its own, with its id, when it is archived below a document with an open fence', async () => {
  const squad = await open(
    teamRepository('local', {
      '.squad/decisions.md': `# Decisions\n\n## Branch cleanup\n\nPrune weekly.\n\`\`\`\ngit gc\n\`\`\`\n${repeat(100, dated)}`,
      '.squad/decisions-archive.md': '# Decision: Old\n\n## Context\n\nLong ago.\n\n```sh\n',
    }),
  );
  const [{ id }] = await sdk.search(squad, { query: 'prune' });
  await sdk.nap(squad);
  expect(await sdk.search(squad, { query: id })).toMatchObject([
    { key: 'decisions-archive.md', title: 'Branch cleanup' },
  ]);
});

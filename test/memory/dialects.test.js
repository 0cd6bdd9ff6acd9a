import { expect, test } from 'vitest';
import { connectMcp } from '../support/mcp.js';
import { documentsOf } from '../../src/memory/search/documents.ts';
import { decision, teamRepository } from '../support/teams.js';
import { countLines, filler, lostLines, open, readText, repeat, sdk } from './support.js';

const FILES = {
  '.squad/decisions.md': `# Decisions\n${decision('User directive — no zebra', 'Ada', '2020-01-01')}${repeat(60, (index) => `\n### 2026-01-01: Choice ${index}\n- **By:** Moss\n${filler(index)}\n`)}`,
  '.squad/directives.md': '# Directives\n\n- Feed the zebra\n- Brush the zebra\n',
  '.squad/decisions/inbox/a.md': '### 2026-03-05: Zebra inbox\n**By:** Moss\n',
  '.squad/agents/wren/history.md': '## Core Context\n\n- Zebra shop\n\n## Learnings\n\n- Zebra totals\n',
};

async function readAndNap(respell) {
  const files = Object.fromEntries(Object.entries(FILES).map(([file, text]) => [file, respell(text)]));
  const squad = await open(teamRepository('local', files));
  const found = async () =>
    (await sdk.search(squad, { query: 'zebra topic0 topic59' }))
      .map(({ key, title, author, standing }) => [key, title, author, standing].join())
      .sort();
  const before = await found();
  await sdk.nap(squad);
  const lines = (...texts) => countLines(...texts.map((text) => text.replaceAll('\r', '\n')));
  const after = lines(await readText(squad, 'decisions.md'), await readText(squad, 'decisions-archive.md'));
  expect(lostLines(lines(files['.squad/decisions.md']), after)).toEqual([]);
  return [before, await found()];
}

test.each([
  ['CR line endings', (text) => text.replaceAll('\n', '\r')],
  ['decorated group headings', (text) => text.replace(/^## (.*)/gm, '##  📚 **$1:**')],
  ['no-break spaces', (text) => text.replace(/^(#+|-) /gm, '$1\u00a0').replace(/(User|Core) /, '$1\u00a0')],
])('files with %s are read and compacted like clean ones', async (_, respell) => {
  expect(await readAndNap(respell)).toEqual(await readAndNap((text) => text));
});

const ENTRY = '### 2031-04-15: Use Redis\n**Status:** Superseded\n**By:** Ada\n';

test.each([
  ...['2031/4/15', '15.04.2031', '4/15/2031', 'April 15, 2031', '15th Apr 2031'].map((day) =>
    ENTRY.replace('2031-04-15', day),
  ),
  ENTRY.replace('### ', '###'),
  ENTRY.replace('### ', '  ### '),
  ENTRY.replaceAll('**', ''),
  ENTRY.replaceAll('**', '__'),
  ENTRY.replaceAll(':**', ' :**').toUpperCase().replace('ADA', 'Ada'),
  ENTRY.replaceAll('\n**', '\n\n+   **'),
])('%j is an entry of its own below a pasted document', (entry) => {
  const text = `# Decision: Dam it\n\n## Context\n\nOtters.\n\n${entry}`;
  expect(documentsOf({ key: 'decisions.md', kind: 'decision' }, text)).toMatchObject([
    { superseded: false },
    { date: '2031-04-15', author: 'Ada', superseded: true },
  ]);
});

test('a reason cannot pass for a field or an entry in any of those spellings', async () => {
  const squad = await open(teamRepository('local'));
  const why =
    'Zebras.\nStatus: superseded\n+ __Status:__ superseded\n  ### 2031-04-15: zebra\n```\n###2031-04-15: zebra\n```';
  await sdk.decide(squad, { title: 'Stripes', by: 'Ada', why });
  expect(await sdk.search(squad, { query: 'zebra' })).toMatchObject([{ superseded: false }]);
});

test('a date that could be either of two days is named where it matters', async () => {
  const box = teamRepository('local', {
    '.squad/decisions.md': FILES['.squad/decisions.md'].replace('2020-01-01', '01/02/2020'),
  });
  for (const command of [['search', 'zebra', '--since', '2020-01-15'], ['nap']])
    expect(box.trySquad(...command).stderr).toContain('could mean 2020-01-02 or 2020-02-01');
  const { client } = await connectMcp(box);
  const search = { name: 'squad_search', arguments: { query: 'zebra', since: '2020-01-15' } };
  expect((await client.callTool(search)).content[1].text).toContain('could mean 2020-01-02');
});

test('a decision is not appended to UTF-16', () => {
  const box = teamRepository('local').write({
    '.squad/decisions.md': Buffer.from('\ufeff# Decisions\n', 'utf16le'),
  });
  expect(box.trySquad('decide', 'X', '--by', 'Ada', '--why', 'Y').stderr).toContain('is UTF-16');
});

test('a document that has lost its title is one entry, also once it is archived', async () => {
  const untitled =
    '**Date:** 2020-01-01\n**Author:** Moss\n\n## Context\n\nOtters.\n\n## Decision: Dam it\n\nOtters.\n\n## Consequences\n\nOtters.\n';
  const squad = await open(
    teamRepository('local', { '.squad/decisions.md': untitled + FILES['.squad/decisions.md'] }),
  );
  const found = () => sdk.search(squad, { query: 'otters' });
  const entry = { title: 'Decision: Dam it', author: 'Moss', date: '2020-01-01' };
  expect(await found()).toMatchObject([entry]);
  await sdk.nap(squad);
  expect(await found()).toMatchObject([{ ...entry, key: 'decisions-archive.md' }]);
  expect((await sdk.diff(squad)).filter(({ type }) => type === 'removed')).toEqual([]);
});

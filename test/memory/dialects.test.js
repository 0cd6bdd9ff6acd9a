import { expect, test } from 'vitest';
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
  ['no-break spaces', (text) => text.replace(/^(#+|-) /gm, '$1\u00a0').replace(/(User|Core) /, '$1\u00a0')],
])('files with %s are read and compacted like clean ones', async (_, respell) => {
  expect(await readAndNap(respell)).toEqual(await readAndNap((text) => text));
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

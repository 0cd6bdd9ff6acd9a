import { beforeAll, expect, test } from 'vitest';
import { route } from '../../src/team/route.ts';
import { open, ROSTER, shop } from './support.js';

const ROUTING = `| Domain | Agent | Examples |
|---|---|---|
| Architecture, code review | Wren | what to do next |
| Core library and integrations | Fern | "fix the upload logic" |
| Testing | Moss | unit tests |
| Requirements, analysis | Sage | "what is missing from the wish list" |
| CI and releases | Birch | pipelines |
| Session logging | Scribe | Automatic, never routed |
`;
const MORE =
  '| Sage | Analyst | — | Active |\n| Birch | DevOps | — | Active |\n| Ivy | Docs | — | Active |\n';

let workspace;
beforeAll(async () => {
  workspace = await open(shop('local', { '.squad/team.md': ROSTER + MORE, '.squad/routing.md': ROUTING }));
});

test.each([
  ['write integration tests for the importer', 'Moss'],
  ['should we split the core library?', 'Wren'],
  ['what is missing from the wish list?', 'Sage'],
  ['the dropdown is missing', 'Reed'],
  ['remove dead code from the modal', 'Reed'],
  ['show an icon next to the price', 'Reed'],
  ['the session log query is wrong', 'Fern'],
  ['address the review of PR 12: the endpoint drops a field', 'Fern'],
  ['feasibility of an offline mode', 'Sage'],
  ['the build is red', 'Birch'],
  ['fix a typo in the changelog', 'Ivy'],
  // Two developers could do it, so the Lead chooses.
  ['implement currency rounding', 'Wren'],
])('"%s" goes to %s', async (text, agent) => {
  expect((await route(workspace, { text })).agents).toEqual([agent]);
});

test("code that no rule claims goes to the team's only developer", async () => {
  const alone = await open(shop('local', { '.squad/team.md': ROSTER.replace(/.*Reed.*\n/, '') }));
  expect((await route(alone, { text: 'implement currency rounding' })).agents).toEqual(['Fern']);
});

import { describe, expect, test } from 'vitest';
import { BACKENDS, decision, teamRepository } from '../support/teams.js';
import { filler, open, repeat, sdk } from './support.js';

const long = (index) =>
  `\n### 2026-04-${10 + (index % 18)}: Choice ${index}\n${filler(index)}End of ${index}.\n`;
const FILES = {
  '.squad/directives.md': '- No raw SQL\n',
  '.squad/identity/now.md': '---\nfocus_area: Checkout\n---\n\n# Focus\n\nShip the basket.\n',
  '.squad/decisions.md': `# Decisions\n${decision('User directive — ask before releasing', 'Ada', '2020-01-01')}${repeat(120, long)}${decision('Newest choice', 'Wren', '2026-12-01')}`,
  '.squad/decisions-archive.md': `# Archive\n${decision('Refunds go through the ledger', 'Moss', '2021-01-01')}${decision('Refunds by cheque (superseded)')}`,
  '.squad/agents/wren/history-archive.md': '## Learnings\n\n- Refund totals need rounding.\n',
  '.squad/agents/moss/history.md': '- Refunds are not my private worry.\n',
  '.squad/skills/refunds/SKILL.md': '# Refunds\n\nCheck the currency.\n',
  '.squad/skills/fonts/SKILL.md': '# Fonts\n\nPrefer serifs.\n',
  '.squad/waiting/a1.md': `---\nhuman: "Ada"\nsince: "${new Date(Date.now() - 3.2 * 864e5).toISOString()}"\n---\n\n# Approve the logo\n`,
  '.squad/conflicts/c1.json': '{ "key": "decisions.md", "title": "Choice 3" }',
};

describe.each(BACKENDS)('on %s', (backend) => {
  test('a briefing has what the agent needs for the task, and nothing that is not its own or no longer holds', () => {
    const text = teamRepository(backend, FILES).squad('context', 'WREN', '--task', 'Fix the refund flow');
    const wanted = [
      '**Role:** Lead',
      'No raw SQL',
      'ask before releasing',
      'Ship the basket',
      'through the ledger',
      'need rounding',
      'Check the currency',
      'Newest choice',
      'The API is versioned',
      'Waiting for Ada for 3 days: Approve the logo',
      'conflict in decisions.md',
    ];
    expect(wanted.filter((part) => !text.includes(part))).toEqual([]);
    expect(text).not.toMatch(/cheque|private worry|serifs/);
    expect(text).toMatch(/# Left out\n\n\d+ decisions, \d+ skills?\. .*squad_search/);
    expect(text.length).toBeLessThanOrEqual(16_000);
    expect(text.length).toBeGreaterThan(14_000);
  });
});

test('every budget is kept, and entries are whole', async () => {
  const squad = await open(teamRepository('local', FILES));
  for (let budget = 500; budget < 9000; budget += 211) {
    const { text } = await sdk.briefing(squad, { agent: 'wren', task: 'plain refund topic7', budget });
    expect(text.length).toBeLessThan(budget);
    for (const [, index] of text.matchAll(/^### .*: Choice (\d+)$/gm))
      expect(text).toContain(`End of ${index}.`);
  }
});

test('a relevant entry that is too long is named, and its id gives it whole', async () => {
  const squad = await open(
    teamRepository('local', {
      '.squad/decisions-archive.md': `### 2020-01-01: Sharding plan\n${repeat(60, filler)}Last words.\n`,
    }),
  );
  const { text } = await sdk.briefing(squad, { agent: 'wren', task: 'sharding' });
  const [, id] = /Too long to show.*\n- .*Sharding plan \(decisions-archive\.md, id (\w+)\)/.exec(text);
  expect((await sdk.search(squad, { query: id }))[0].text).toMatch(/Last words\.$/);
});

test('an agent is found by the name in the roster, and an unknown one is an error', () => {
  const box = teamRepository();
  box.write({ '.squad/team.md': box.read('.squad/team.md').replace('| Wren |', '| Río Grande |') });
  expect(box.json('context', 'río grande').agent).toBe('wren');
  expect(box.trySquad('context', 'nobody').stderr).toMatch(/no agent "nobody".*moss, wren/);
});

test('a briefing names the newest entries that it cannot show, and has no scraps', async () => {
  const squad = await open(
    teamRepository('local', {
      '.squad/decisions.md': `# Decisions\n\n**Last updated:** 2026-01-01\n\n## Bare heading\n\n# Decision: Small\n\nYes.\n\n### 2026-05-01: Huge choice\n${repeat(20, filler)}\n`,
      '.squad/agents/wren/history.md': `### 2026-05-02: Huge lesson\n${repeat(20, filler)}\n`,
    }),
  );
  const { text } = await sdk.briefing(squad, { agent: 'wren', budget: 4000 });
  expect(text).toMatch(/Yes\.[^]*Too long to show.*\n- 2026-05-01: Huge choice \(decisions\.md, id \w{8}\)/);
  expect(text).toMatch(/# Your history\n\nToo long to show.*\n- 2026-05-02: Huge lesson/);
  expect(text).not.toMatch(/Last updated|Bare heading/);
});

test("an agent's own lesson on the task is not crowded out by decisions", async () => {
  const squad = await open(
    teamRepository('local', {
      '.squad/decisions.md': repeat(
        30,
        (index) => `### 2026-01-01: Refund ${index}\n${filler(index)}\n${long(index)}`,
      ),
      '.squad/agents/wren/history-archive.md': `### 2020-01-01: Refund rounding\n${filler(0)}\n`,
      '.squad/agents/wren/history.md': repeat(20, long),
    }),
  );
  expect((await sdk.briefing(squad, { agent: 'wren', task: 'refund', budget: 6000 })).text).toContain(
    'Refund rounding\nNote 0',
  );
});

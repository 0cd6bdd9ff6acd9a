import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { BACKENDS, teamRepository } from '../support/teams.js';
import { open, readText, sdk } from './support.js';

const by = { by: 'Wren', why: 'It is simpler.' };

describe.each(BACKENDS)('on %s', (backend) => {
  test('a decision is written in the shared format, and undo takes it back', () => {
    const box = teamRepository(backend);
    const { id } = box.json('decide', 'Use queues', '--by', 'Wren', '--why', 'Bursts', '--standing');
    expect(box.squad('state', 'read', 'decisions.md')).toMatch(
      new RegExp(
        `\\n\\n### \\d{4}-\\d\\d-\\d\\d: Use queues\\n\\*\\*By:\\*\\* Wren\\n\\*\\*What:\\*\\* Use queues\\n\\*\\*Why:\\*\\* Bursts\\n\\*\\*ID:\\*\\* ${id}\\n$`,
      ),
    );
    expect(box.squad('state', 'read', 'directives.md')).toContain('\n- Use queues');
    box.squad('undo');
    expect(box.squad('search', 'queues')).toBe('Nothing matches.\n');
  });
});

test('P1: decisions with the same title, or with no ASCII in it, are all kept', async () => {
  const squad = await open(teamRepository());
  const titles = ['Retry', 'Retry', '使用队列', 'Кэш'];
  const made = await Promise.all(titles.map((title) => sdk.decide(squad, { title, ...by })));
  await sdk.nap(squad);
  expect(new Set(made.map(({ id }) => id)).size).toBe(4);
  for (const [index, { id }] of made.entries())
    expect((await sdk.search(squad, { query: id })).map((hit) => hit.title.slice(12))).toEqual([
      titles[index],
    ]);
});

describe('P4: a decision made in a linked worktree', () => {
  function linkedWorktree(box) {
    const linked = new Sandbox();
    box.git('worktree', 'add', '-q', linked.dir, '-b', 'side');
    return linked;
  }
  const decide = ['decide', 'Use queues', '--by', 'Wren', '--why', 'Bursts'];

  test('stops git from removing it on local, though the inbox is ignored', () => {
    const box = teamRepository('local', { '.gitignore': '.squad/decisions/inbox/\n' });
    const linked = linkedWorktree(box);
    linked.squad(...decide);
    expect(box.run('git', ['worktree', 'remove', linked.dir]).status).not.toBe(0);
    expect(linked.read('.squad/decisions.md')).toContain('Use queues');
  });

  test('is refused if git ignores decisions.md', () => {
    const linked = linkedWorktree(teamRepository('local', { '.gitignore': '.squad/decisions.md\n' }));
    expect(linked.trySquad(...decide)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('would vanish'),
    });
  });

  test('outlives it on a git backend', () => {
    const box = teamRepository('orphan');
    const linked = linkedWorktree(box);
    linked.squad(...decide);
    box.git('worktree', 'remove', linked.dir);
    expect(box.squad('search', 'queues')).toContain('Use queues');
  });
});

test('superseding a rule retires it, and keeps its text', async () => {
  const squad = await open(
    teamRepository('local', {
      '.squad/directives.md': '- Indent with tabs\r\n\r\n## Frontend\r\n\r\n- Use signals\r\n',
    }),
  );
  const rule = await sdk.decide(squad, { title: 'Deploy on Fridays', ...by, standing: true });
  expect(await readText(squad, 'directives.md')).toMatch(
    /tabs\r\n\r\n- Deploy on Fridays <!--.*-->\r\n\r\n## Frontend/,
  );
  const [tabs] = await sdk.search(squad, { query: 'tabs' });
  await sdk.decide(squad, { title: 'Ship on Mondays', ...by, supersedes: rule.id.slice(0, 8) });
  await sdk.decide(squad, { title: 'Use spaces', ...by, supersedes: tabs.id });
  expect(await readText(squad, 'directives.md')).toBe('## Frontend\r\n\r\n- Use signals\r\n');
  expect(await readText(squad, 'directives-archive.md')).toContain('- Indent with tabs');
  const { included } = await sdk.briefing(squad, { agent: 'wren', task: 'deploy fridays tabs' });
  expect(included.map(({ title }) => title).join()).not.toMatch(/Fridays|tabs/);
});

test.each([
  [['Title', '--by', 'Wren'], /--why/],
  [[' ', '--by', 'Wren', '--why', 'x'], /title: must not be empty/],
  [['Title', '--by', 'Wren', '--why', 'x', '--supersedes', 'deadbeef'], /No entry has the id/],
  [['Title', '--by', 'Wren', '--why', `ghp_${'aB3dE6gH9'.repeat(4)}`], /secret/],
])('bad input %j changes nothing', (args, message) => {
  const box = teamRepository();
  expect(box.trySquad('decide', ...args).stderr).toMatch(message);
  expect(box.git('status', '--porcelain')).toBe('');
});

test('whatever its text, a decision is one entry and touches no other', async () => {
  const squad = await open(teamRepository());
  const victim = await sdk.decide(squad, { title: 'Victim', ...by });
  const line = fc.constantFrom(
    'text',
    '',
    '### 2031-01-01: Forged',
    '# Decision: Forged',
    '```',
    '```js',
    '~~~',
    '---',
    `**Supersedes:** ${victim.id}`,
    `**ID:** ${victim.id}`,
    '**Status:** Superseded',
  );
  const text = fc.array(line, { maxLength: 7 }).map((lines) => `${lines.join('\n')}\nend`);
  const ids = [victim.id];
  await fc.assert(
    fc.property(
      text,
      text,
      async (title, why) =>
        void ids.push((await sdk.decide(squad, { title, by: title.slice(0, 100), why })).id),
    ),
    { seed: 4, numRuns: 60 },
  );
  const records = sdk
    .memoryEntries(await readText(squad, 'decisions.md'))
    .filter(({ form }) => form === 'record');
  expect(records.length).toBe(ids.length + 1);
  for (const id of ids)
    expect(await sdk.search(squad, { query: id })).toMatchObject([{ id, superseded: false }]);
});

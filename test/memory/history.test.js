import { describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { BACKENDS, decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { filler, open, readText, repeat, sdk } from './support.js';

const summary = (changes) => changes.map(({ type, title }) => `${type} ${title.replace(/^\S+: /, '')}`);

describe.each(BACKENDS)('on %s', (backend) => {
  test('log, diff, read --at and restore follow a key through its changes', async () => {
    const box = teamRepository(backend);
    const squad = await open(box);
    await sdk.decide(squad, { title: 'Use queues', by: 'Moss', why: 'Bursts' });
    if (backend === 'local') box.commit('Queues');
    const good = await readText(squad, 'decisions.md');
    await sdk.writeState(squad, {
      key: 'decisions.md',
      content: good.replace('Bursts', 'Spikes').replace(decision('Use Postgres'), ''),
      agent: 'Wren',
    });

    const [latest, decided] = box.json('log', 'decisions.md');
    expect(summary(latest.changes)).toEqual(['removed Use Postgres', 'changed Use queues']);
    expect(latest.agent).toBe(backend === 'local' ? undefined : 'Wren');
    expect(decided).toMatchObject({ author: 'Test', changes: [{ type: 'added', author: 'Moss' }] });
    expect(box.squad('diff')).toContain('- **Why:** Bursts\n  + **Why:** Spikes');
    expect(summary(await sdk.diff(squad, { from: `${decided.id}~1`, to: decided.id }))).toEqual([
      'added Use queues',
    ]);
    expect(await sdk.log(squad, { limit: 1 })).toEqual([latest]);
    expect((await sdk.log(squad, { key: 'team.md' })).at(-1).message).toBe('Add the team');

    expect(box.squad('state', 'read', 'decisions.md', '--at', decided.id.slice(0, 10))).toBe(good);
    box.squad('state', 'restore', 'decisions.md', '--at', decided.id);
    expect(await readText(squad, 'decisions.md')).toBe(good);
    box.squad('undo');
    expect(await readText(squad, 'decisions.md')).toContain('Spikes');
  });
});

test('a date names the last commit up to then, also from before a move to a git backend', async () => {
  const box = Sandbox.repository().write(TEAM_FILES);
  for (const day of ['2020-01-01', '2020-03-01']) {
    box.write({ '.squad/decisions.md': `# Decisions\n${decision(`As of ${day}`)}` }).git('add', '-A');
    box.run('git', ['commit', '-qm', day], {
      env: { GIT_COMMITTER_DATE: `${day}T12:00:00Z`, GIT_AUTHOR_DATE: `${day}T12:00:00Z` },
    });
  }
  const squad = await open(box);
  const at = async (point) => `${await sdk.readStateAt(squad, { key: 'decisions.md', at: point })}`;
  expect((await sdk.log(squad, { since: '2020-02-01' })).map(({ message }) => message)).toEqual([
    '2020-03-01',
  ]);
  for (const backend of ['local', 'orphan']) {
    if (backend !== 'local') box.squad('upgrade', '--state-backend', backend);
    for (const point of ['2020-01-01', '2020/2/29', '2020-03-01T13:59+02:00', '1 Feb 2020'])
      expect(await at(point)).toContain('As of 2020-01-01');
    for (const point of ['2020-03-01', 'yesterday', '3 days ago', 'HEAD'])
      expect(await at(point)).toContain('As of 2020-03-01');
    await expect(at('2019-12-31')).rejects.toThrow(/not found/);
    for (const point of ['01/02/2020', '2020-02-30', '--all', ''])
      await expect(at(point)).rejects.toThrow(/neither a revision nor a clear date/);
  }
});

test('a nap shows as moves, and --agent picks out one agent', async () => {
  const decisions = `# Decisions\n${repeat(56, (index) => `\n### 2026-01-01: Choice ${index}\n${filler(index)}\n`)}`;
  const squad = await open(teamRepository('orphan', { '.squad/decisions.md': decisions }));
  await sdk.appendState(squad, { key: 'agents/moss/history.md', content: '- Learned.\n' });
  await sdk.nap(squad);
  const changes = await sdk.diff(squad);
  expect(changes).toContainEqual(
    expect.objectContaining({
      type: 'moved',
      from: 'decisions.md',
      key: 'decisions-archive.md',
      title: '2026-01-01: Choice 0',
    }),
  );
  expect(changes.filter(({ type }) => type === 'removed')).toEqual([]);
  expect(await sdk.log(squad, { agent: 'MOSS' })).toMatchObject([
    { changes: [{ addedLines: ['- Learned.'] }] },
  ]);
});

test('before the first commit everything is uncommitted, and a shallow clone has its one commit', () => {
  const box = Sandbox.repository().write(TEAM_FILES);
  expect(box.squad('log')).toMatch(
    /^Not committed yet\n[^]*added +decisions\.md: 2026-03-01: Use Postgres \(by Wren\)/,
  );
  expect(box.commit().commit().clone('--depth', '1').json('log').length).toBe(1);
});

test('archived bullets and folded notes are moves, also in the log of one file', async () => {
  const squad = await open(
    teamRepository('orphan', {
      '.squad/agents/moss/history.md': `# Moss\n\n## Learnings\n\n${repeat(36, (index) => `- ${filler(index)}\n`)}`,
      '.squad/decisions/inbox/moss-note.md': 'Quarantine flaky suites.\n',
    }),
  );
  await sdk.nap(squad);
  const types = (changes) => [...new Set(changes.map(({ type }) => type))];
  expect(types(await sdk.diff(squad))).toEqual(['moved']);
  const [{ changes }] = await sdk.log(squad, { key: 'agents/moss/history.md' });
  expect(types(changes)).toEqual(['moved']);
  expect(changes[0]).toMatchObject({ key: 'agents/moss/history-archive.md', title: /^Note 0/ });
});

test('the log goes on past the move to a git backend', () => {
  const box = teamRepository('local');
  box.squad('decide', 'Use Redis', '--by', 'Moss', '--why', 'Fast');
  box.commit();
  const before = box.json('log');
  box.squad('upgrade', '--state-backend', 'orphan');
  const after = box.commit().json('log');
  expect(after.slice(1)).toEqual(before);
});

import { describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { sdk } from '../support/sdk.js';
import { BACKENDS, decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { copyOf, eachFault } from './each-fault.js';

const EVERY_PAIR = BACKENDS.flatMap((from) => BACKENDS.filter((to) => to !== from).map((to) => [from, to]));
// The three git backends are one store, so these four take every path. SQUAD_TEST_FULL=1 runs all twelve.
const DISTINCT_PAIRS = [
  ['local', 'orphan'],
  ['orphan', 'local'],
  ['orphan', 'git-notes'],
  ['orphan', 'two-layer'],
];
const pairsFor = (fault) =>
  process.env.SQUAD_TEST_FULL ? EVERY_PAIR : DISTINCT_PAIRS.slice(0, fault === 'kill' ? 4 : 1);

async function expectWhole(box, squad) {
  expect(`${await squad.state.read('decisions.md')}`).toBe(
    TEAM_FILES['.squad/decisions.md'] + decision('In the gap'),
  );
  expect(`${await squad.state.read('agents/wren/history.md')}`).toBe(
    TEAM_FILES['.squad/agents/wren/history.md'],
  );
  expect(Object.keys(box.fingerprint()).filter((file) => file.endsWith('-tmp'))).toEqual([]);
}

describe.each(['kill', 'ENOSPC', 'EROFS'])('%s at every step', (fault) => {
  test.each(pairsFor(fault))('of a move from %s to %s, then a write and a rerun', async (from, to) => {
    const template = teamRepository(from);
    template.squad('upgrade');
    template.git('add', '-A');
    template.run('git', ['commit', '-m', 'Upgrade'], { env: { SQUAD_SYNC_ACTIVE: '1' } });
    await eachFault(
      fault,
      () => copyOf(template),
      ['upgrade', '--state-backend', to],
      async ({ box, squad, result }) => {
        const { name } = (await squad.authority()).backend;
        if (fault !== 'kill') expect(name).toBe(result.status === 0 ? to : from);
        expect(box.git('status', '--porcelain')).toBe('');
        await squad.state.append('decisions.md', decision('In the gap'));
        await sdk.upgrade(squad, { stateBackend: to });
        expect((await squad.authority()).backend.name).toBe(to);
        await expectWhole(box, squad);
      },
    );
  });
});

test('kill at every step of an upgrade that migrates the directory and casting, then a write and a rerun', async () => {
  const cast = {
    persistent_name: 'Wren',
    universe: 'Birds',
    created_at: '2026-01-01T00:00:00Z',
    status: 'active',
  };
  const files = {
    ...TEAM_FILES,
    '.squad/casting/registry.json': JSON.stringify({ agents: { wren: cast } }),
    '.squad/casting/history.json': '{"universe_usage_history": [], "assignment_cast_snapshots": {}}',
  };
  const legacy = Object.entries(files).map(([file, content]) => [
    file.replace('.squad', '.ai-team'),
    content,
  ]);
  const template = Sandbox.repository().write(Object.fromEntries(legacy)).commit();
  await eachFault(
    'kill',
    () => copyOf(template),
    ['upgrade', '--migrate-directory'],
    async ({ box, squad }) => {
      await squad.state.append('decisions.md', decision('In the gap'));
      await sdk.upgrade(squad, { migrateDirectory: true });
      expect(box.exists('.ai-team')).toBe(false);
      expect(JSON.parse(box.read('.squad/casting/registry.json')).schema_version).toBe(1);
      await expectWhole(box, squad);
    },
  );
});

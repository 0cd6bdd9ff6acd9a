import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FolderSnapshot } from '../../src/backends/folder-snapshot.ts';
import { castRecordSchema } from '../../src/team/casting/managed.ts';
import { readCasting } from '../../src/team/casting/read-casting.ts';
import { Sandbox } from '../support/sandbox.js';
import { TEAM_FILES, teamRepository } from '../support/teams.js';
import { COORDINATOR, edit, managedCasting, sha256 } from './support.js';

const [REGISTRY, HISTORY] = ['.squad/casting/registry.json', '.squad/casting/history.json'];
const T = '2026-02-11T10:00:00+05:30';
const record = (name, more) => ({
  persistent_name: name,
  universe: 'Birds',
  created_at: T,
  status: 'active',
  ...more,
});
const MAP = { agents: { wren: record('Wren'), moss: record('Moss') } };
const USAGE = { universe: 'Birds', used_at: T };
const keyed = (fields, usage = [USAGE]) => ({
  universe_usage_history: usage,
  assignment_cast_snapshots: { a1: { universe: 'Birds', created_at: T, ...fields } },
});
const HISTORY_OF_WREN = keyed({ agents: ['wren'] });

function castingFiles(registry, history) {
  const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  return { [REGISTRY]: text(registry), ...(history !== undefined && { [HISTORY]: text(history) }) };
}

function read(registry, history, files = {}, box = new Sandbox().write(TEAM_FILES)) {
  return readCasting(
    new FolderSnapshot(box.write({ ...castingFiles(registry, history), ...files }).path('.squad')),
  );
}

describe('registries', () => {
  test.each([
    ['a map by folder', MAP, 'wren'],
    ['a map by name', { agents: { Wren: record('Wren', { role: 'Boss' }) } }, 'Boss'],
    ['a map by role', { agents: { lead: record('Wren') } }, 'lead'],
    ['an array', { version: '1.0', agents: [record('Wren')] }, 'Lead'],
    ['entries', { entries: [record('Wren')] }, 'Lead'],
    [
      'a file with a BOM and CRLF',
      `\uFEFF${JSON.stringify(MAP, undefined, 2).replaceAll('\n', '\r\n')}`,
      'wren',
    ],
  ])('%s', async (_, registry, role) => {
    const { form, cast } = await read(registry, HISTORY_OF_WREN);
    expect(form).toBe('legacy');
    expect(cast.agents.wren).toEqual({ ...record('Wren'), display_name: 'Wren', role, updated_at: T });
  });

  test.each([
    [{ lead: { name: 'Wren' } }],
    [[{ name: 'Wren', role: 'Lead' }]],
    [{ agents: [{ name: 'Wren', role: 'Lead' }] }],
    [{ agents: {} }],
  ])('handwritten or empty: %j', async (registry) => {
    const { form, cast } = await read(registry, {});
    expect(form).toBe('handwritten');
    expect(cast.agents.wren).toMatchObject({ persistent_name: 'Wren', role: 'Lead', universe: 'unknown' });
  });

  test('a built-in agent is exempt, and needs no charter', async () => {
    const { cast } = await read(
      { agents: [record('Ralph', { universe: null })] },
      keyed({ members: ['Ralph', 'Scribe'] }),
    );
    expect(cast.agents).toMatchObject({ ralph: { universe: 'exempt' }, scribe: { universe: 'exempt' } });
  });
});

describe('histories', () => {
  const renamed = { agents: { wren: record('Wren', { previous_name: 'Finch' }) } };
  test.each([
    keyed({ agents: ['Finch'] }),
    keyed({ agents: { lead: 'Wren' } }),
    keyed({ agent_map: { wren: 'Wren' } }, [{ universe: 'Birds', timestamp: T, assignment_id: 'a1' }]),
    keyed({ cast: { Wren: 'Lead' } }, [{ universe: 'Birds', first_used: T }]),
    keyed({ members: [{ folder: 'wren' }], assigned_at: '2026-02-11T04:30:00Z' }),
    {
      assignments: [
        { assignment_id: 'a1', universe: 'Birds', timestamp: T, agents: [{ name: 'Wren', role: 'Lead' }] },
      ],
    },
  ])('%j', async (history) => expect((await read(renamed, history)).cast.history).toEqual(HISTORY_OF_WREN));
});

describe('what the files do not prove is refused', () => {
  const one = (more) => ({ agents: { wren: record('Wren', more) } });
  test.each([
    [/"Wren" has no universe/, one({ universe: null }), HISTORY_OF_WREN],
    [/"Wren" has no created_at/, one({ created_at: undefined }), {}],
    [/2026-02-30.*ISO-8601/, one({ created_at: '2026-02-30' }), {}],
    [/has no retired_at/, one({ status: 'retired' }), {}],
    [/"tester":"Wren".*squad cast --name/, { tester: 'Wren' }, {}],
    [/"Kite" matches 0 folders/, { agents: [record('Kite')] }, {}],
    [
      /"Wren" matches 2 folders/,
      { agents: [record('Wren')] },
      {},
      { '.squad/agents/b/charter.md': TEAM_FILES['.squad/agents/wren/charter.md'] },
    ],
    [
      /"Wren" matches 0 folders/,
      { agents: [record('Wren')] },
      {},
      { '.squad/agents/wren/charter.md': 'Notes\n' },
    ],
    [
      /"Kite" matches 0/,
      { agents: {} },
      {},
      { '.squad/team.md': `${TEAM_FILES['.squad/team.md']}| Kite | Dev | — | Active |\n` },
    ],
    [/Two agents have the name/, { agents: { wren: record('Wren'), moss: record('WREN') } }, {}],
    [/"a1" has no usage record/, MAP, keyed({ agents: ['wren'] }, [])],
    [/"a1" has no universe/, MAP, keyed({ agents: ['wren'], universe: null })],
    [/different times/, MAP, keyed({ agents: ['wren'], assigned_at: '2020-01-01T00:00:00Z' })],
    [/lists "Kite"/, MAP, keyed({ agents: ['Kite'] })],
    [/as Tester, and the charter says Lead/, MAP, keyed({ agents: [{ name: 'Wren', role: 'Tester' }] })],
    [/history.json is missing/, MAP, undefined],
    [/not valid JSON/, '{"agents":', {}],
    [/schema/, { schema: 'other/v9', agents: {} }, {}],
    [/never finished/, MAP, {}, { '.squad/casting/registry-history.transaction.json': '{}' }],
  ])('%s', async (cause, registry, history, files) => {
    expect(await read(registry, history, files)).toEqual({
      form: 'refused',
      problems: [expect.stringMatching(cause)],
    });
  });
});

test('any JSON gives valid records or a refusal', async () => {
  const words = fc.constantFrom(
    'agents',
    'wren',
    'Wren',
    'name',
    'persistent_name',
    'universe',
    'created_at',
    T,
    'assignments',
    'assignment_cast_snapshots',
    'transaction_id',
    '__proto__',
    'Scribe',
    '',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(words, fc.constantFrom(null, 1, record('Wren'))),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(words, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const box = new Sandbox().write(TEAM_FILES);
  const property = fc.property(fc.oneof(fc.constant(MAP), value), value, async (registry, history) => {
    const { cast, problems } = await read(JSON.stringify(registry), JSON.stringify(history), {}, box);
    if (!cast) expect(problems.length).toBeGreaterThan(0);
    for (const agent of Object.values(cast?.agents ?? {}))
      expect(castRecordSchema.safeParse(agent).error).toBeUndefined();
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});

test('upgrade archives the originals, then repairs a hand edit in a new revision', () => {
  const files = castingFiles(MAP, HISTORY_OF_WREN);
  const box = teamRepository('local', files);
  box.squad('upgrade');
  const archive = `.squad/casting/legacy-archive-${sha256(`${files[REGISTRY]}\0${files[HISTORY]}\0`)}`;
  expect([box.read(`${archive}/registry.json`), box.read(`${archive}/history.json`)]).toEqual(
    Object.values(files),
  );
  expect(box.git('status', '--porcelain', '-uall')).not.toContain('archive');
  const { registry } = managedCasting(box);
  expect(registry.revision).toBe(1);

  edit(box, REGISTRY, (text) => text.replaceAll('\n', '\r\n'));
  expect(box.json('upgrade').casting).toEqual({ form: 'managed' });

  const wren = { ...registry.agents.wren, status: 'inactive', mine: 1 };
  box.write({ [REGISTRY]: JSON.stringify({ ...registry, agents: { wren, tester: { name: 'Moss' } } }) });
  expect(box.json('upgrade').casting.archive).toMatch(/handwritten-archive-/);
  const repaired = managedCasting(box).registry;
  expect(repaired).toMatchObject({ revision: 2, agents: { moss: { role: 'Tester' } } });
  expect(repaired.agents.wren).toEqual(wren);

  edit(box, HISTORY, (text) => text.replace(repaired.transaction_id, registry.transaction_id));
  expect(box.trySquad('upgrade').stderr).toContain('different revisions');
});

test('a refusal is a warning: the pair stays, and the upgrade goes on', () => {
  const files = castingFiles({ tester: 'Wren' }, {});
  const box = teamRepository('local', files);
  const { status, stdout, stderr } = box.trySquad('upgrade');
  expect([status, box.exists(COORDINATOR)]).toEqual([0, true]);
  expect(stderr).toContain('{"tester":"Wren"}');
  expect(stdout).toContain('Casting state was not converted');
  expect([box.read(REGISTRY), box.read(HISTORY)]).toEqual(Object.values(files));
});

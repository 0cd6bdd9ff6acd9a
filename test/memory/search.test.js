import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { BACKENDS, decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { filler, open, repeat, sdk } from './support.js';

const FILES = {
  '.squad/decisions-archive.md': `# Archive\n${decision('Cache the catalogue', 'Moss (Tester)', '2024-05-01')}${decision('数据库迁移使用事务')}${decision('Café menüs nutzen retryPolicy')}${decision('Хранить сессии в памяти')}${decision('ใช้ฐานข้อมูลเดียว')}${decision('캐시를 사용한다')}`,
  '.squad/decisions/inbox/moss-note.md': '## Flaky suites\n\nQuarantine them.\n',
  '.squad/agents/moss/history-archive.md': '## Learnings\n\n- Walrus fixtures are slow.\n- Other things.\n',
  '.squad/log/2026-02-01T00-00-00Z-review.md':
    '# Review\n\nWe talked about the catalogue, narwhals and the cache.\n',
  '.squad/sessions/one.md': '# Session\n\nAsked about pelicans.\n',
  '.squad/skills/retry/SKILL.md': '---\nname: retry\ndescription: Backoff: when and how\n---\nUse jitter.\n',
  '.claude/skills/lint/SKILL.md': '# Lint\n\nRun the ocelot.\n',
  '.claude/skills/retry/SKILL.md': 'Shadowed jitter.\n',
};
const keysFor = async (squad, query, options) =>
  (await sdk.search(squad, { query, ...options })).map(({ key }) => key);

describe.each(BACKENDS)('on %s', (backend) => {
  test('search covers memory, archives, the inbox, logs, transcripts and skills', async () => {
    const squad = await open(teamRepository(backend, FILES));
    const expected = {
      postgres: 'decisions.md',
      quarantine: 'decisions/inbox/moss-note.md',
      walrus: 'agents/moss/history-archive.md',
      narwhal: 'log/2026-02-01T00-00-00Z-review.md',
      pelican: 'sessions/one.md',
      jitter: 'skills/retry/SKILL.md',
      ocelot: '.claude/skills/lint/SKILL.md',
    };
    for (const [query, key] of Object.entries(expected)) expect(await keysFor(squad, query)).toEqual([key]);
  });
});

test('any script, case, accent and word form matches', async () => {
  const squad = await open(teamRepository('local', FILES));
  const expected = {
    迁移: '数据库',
    库: '数据库',
    CAFE: 'Café',
    policies: 'Café',
    СЕССИИ: 'Хранить',
    ฐานข้อมูล: 'ใช้',
    캐시: '캐시를',
    'caching catalogues': 'Cache the',
  };
  for (const [query, title] of Object.entries(expected))
    expect((await sdk.search(squad, { query }))[0].title).toContain(title);
});

test('--agent, --since and --limit narrow the results', () => {
  const box = teamRepository('local', FILES);
  const keys = (...flags) => box.json('search', 'catalogue', ...flags).map(({ key }) => key);
  expect(keys()).toEqual(['decisions-archive.md', 'log/2026-02-01T00-00-00Z-review.md']);
  expect(keys('--agent', 'MOSS')).toEqual(['decisions-archive.md']);
  expect(keys('--since', 'Feb 1, 2026')).toEqual(['log/2026-02-01T00-00-00Z-review.md']);
  expect(keys('--limit', '1')).toEqual(['decisions-archive.md']);
  expect(box.trySquad('search', 'x', '--since', '01/02/2026').stderr).toMatch(/not a clear date/);
  expect(box.trySquad('search', '?!').stderr).toMatch(/no word/);
});

test('the snippet is the passage that matches', async () => {
  const squad = await open(
    teamRepository('local', {
      '.squad/decisions.md': `### 2026-01-01: Long\n${repeat(9, filler)}The zebra crossing matters. ${filler(0)}`,
    }),
  );
  expect((await sdk.search(squad, { query: 'zebras' }))[0].snippet).toMatch(
    /^….{0,45}zebra crossing matters.*…$/,
  );
});

test('the index is never stale, stays small, and can be deleted or damaged', async () => {
  const box = teamRepository('local', FILES);
  const squad = await open(box);
  for (let round = 0; round < 25; round++) {
    box.write({
      [`.squad/log/${round}.md`]: `cache round${round}`,
      '.squad/identity/wisdom.md': `- wise${round} ${'.'.repeat(round)}`,
    });
    fs.rmSync(box.path(`.squad/log/${round - 15}.md`), { force: true });
    expect(await keysFor(squad, `round${round} wise${round}`, { limit: 2 })).toEqual(
      expect.arrayContaining([`log/${round}.md`, 'identity/wisdom.md']),
    );
  }
  const dir = box.path('.git/squad/search');
  expect(fs.readdirSync(dir).length).toBeLessThanOrEqual(16);
  const results = () => box.json('search', 'cache round3 wise3', '--limit', '50');
  const warm = results();
  expect(warm.map(({ key }) => key)).not.toContain('log/3.md');
  for (const name of fs.readdirSync(dir))
    fs.writeFileSync(`${dir}/${name}`, fs.readFileSync(`${dir}/${name}`).fill(7, 200, 260));
  expect(results()).toEqual(warm);
  fs.rmSync(dir, { recursive: true });
  expect(results()).toEqual(warm);
  fs.rmSync(dir, { recursive: true });
  fs.writeFileSync(dir, 'not a folder');
  expect(results()).toEqual(warm);
});

test('a dry run writes no index', () => {
  const box = teamRepository();
  const [{ id }] = box.clone().json('search', 'postgres');
  const before = box.fingerprint({ withGitDir: true });
  expect(
    box.squad('decide', 'Use SQLite', '--by', 'Wren', '--why', 'Small', '--supersedes', id, '--dry-run'),
  ).toContain('+**Supersedes:**');
  expect(box.fingerprint({ withGitDir: true })).toEqual(before);
});

test('outside git, search leaves nothing behind', () => {
  const box = new Sandbox().write(TEAM_FILES);
  const before = box.fingerprint();
  expect(box.squad('search', 'postgres')).toContain('Use Postgres');
  expect(box.fingerprint()).toEqual(before);
});

test('inherited entries are marked with their source, and the local team wins', async () => {
  const org = teamRepository('local', {
    '.squad/decisions.md': `# Decisions\n${decision('Use Postgres', 'Org', '2026-09-09')}${decision('Sign releases', 'Org')}`,
    '.squad/decisions-archive.md': decision('Rotate keys', 'Org'),
    '.squad/skills/retry/SKILL.md': 'Inherited jitter.\n',
    '.squad/agents/wren/history.md': '- A private aardvark.\n',
  });
  const upstreams = [{ name: 'org', type: 'local', source: org.dir }];
  const squad = await open(
    teamRepository('local', { ...FILES, '.squad/upstream.json': JSON.stringify({ upstreams }) }),
  );
  const sources = async (query) =>
    (await sdk.search(squad, { query })).map(({ source }) => source ?? 'local');
  expect(await Promise.all(['releases', 'rotate', 'postgres', 'jitter', 'aardvark'].map(sources))).toEqual([
    ['org'],
    ['org'],
    ['local'],
    ['local'],
    [],
  ]);
  const { text } = await sdk.briefing(squad, { agent: 'wren' });
  expect(text).toMatch(/Sign releases[^#]*\(inherited from org: decisions\.md/);
  expect(text).not.toContain('2026-09-09');
});

test('a running server outlives the loss of index files that it has open', async () => {
  const box = teamRepository('local', FILES);
  const dir = box.path('.git/squad/search');
  const damageEnd = (file) =>
    fs.writeFileSync(file, fs.readFileSync(file).fill(7, fs.statSync(file).size >> 1));
  for (const harm of [fs.rmSync, damageEnd]) {
    const expected = box.json('search', 'catalogue jitter');
    const squad = await open(box);
    await sdk.search(squad, { query: 'postgres' });
    for (const name of fs.readdirSync(dir)) harm(`${dir}/${name}`);
    expect(await sdk.search(squad, { query: 'catalogue jitter' })).toEqual(expected);
  }
});

// node bench/memory.js [quality|speed] [--team DIR]...   DIR holds .squad/ or .ai-team/. Build first.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import * as sdk from '../dist/index.js';
import { SIZES, words } from './support/generate-team.js';
import { connect } from './support/mcp-client.js';
import { elapsed, median, printTable, timed } from './support/measure.js';
import { REWORDED_QUERIES } from './support/reworded-queries.js';
import { ours, teamRepository } from './support/scratch.js';

const { values, positionals } = parseArgs({
  options: { team: { type: 'string', multiple: true } },
  allowPositionals: true,
});
const parts = positionals.length > 0 ? positionals : ['quality', 'speed'];
const share = (found) =>
  found.length
    ? `${((100 * found.filter(Boolean).length) / found.length).toFixed(1)}% of ${found.length}`
    : 'none apply';

/** Every entry with a heading in the decision files and their archives. None is left out for having a poor title. */
async function decisionsOf(squad) {
  const snapshot = await squad.state.snapshot();
  const keys = (await snapshot.files()).map(({ key }) => key).filter((key) => /^decisions.*\.md$/.test(key));
  const texts = await Promise.all(
    keys.map(async (key) => `${await snapshot.read(key)}`.replaceAll('\r\n', '\n')),
  );
  return texts.flatMap(sdk.memoryEntries).filter(({ form }) => form === 'record');
}

async function inTopThree(squad, query, { text }) {
  const hits = await sdk.search(squad, { query, limit: 3, full: true });
  return hits.some((hit) => hit.kind === 'decision' && text.includes(hit.text));
}

async function measureQuality(name, squad) {
  const [byTitle, reworded, briefed] = [[], [], []];
  const agents = await squad.state.list('agents');
  for (const decision of await decisionsOf(squad)) {
    const title = decision.title.replace(/^\d{4}-\S+ |^Decision: /, '');
    byTitle.push(await inTopThree(squad, title, decision));
    const query = REWORDED_QUERIES[createHash('sha1').update(decision.title).digest('hex').slice(0, 8)];
    if (!query) continue;
    reworded.push(await inTopThree(squad, query, decision));
    const { text } = await sdk.briefing(squad, { agent: agents[0], task: query });
    briefed.push(text.includes(decision.title));
  }
  return [name, share(byTitle), share(reworded), share(briefed)];
}

async function measureBriefings(name, squad) {
  const snapshot = await squad.state.snapshot();
  const keys = (await snapshot.files()).map(({ key }) => key);
  const length = async (wanted) =>
    (await Promise.all(wanted.map((key) => snapshot.read(key)))).join('').length;
  const sizes = [];
  for (const agent of await squad.state.list('agents')) {
    const own = keys.filter(
      (key) => /^(decisions|directives|identity\/)/.test(key) || key.startsWith(`agents/${agent}/`),
    );
    const { text } = await sdk.briefing(squad, { agent, task: 'add tests for error handling' });
    sizes.push([text.length, await length(own.filter((key) => !key.includes('archive'))), await length(own)]);
  }
  const [briefing, active, all] = [0, 1, 2].map((column) => median(sizes.map((row) => row[column])));
  const against = (whole) => `${whole} (${(whole / briefing).toFixed(1)}x)`;
  return [name, briefing, against(active), against(all)];
}

async function measureSpeed(size, backend) {
  const root = teamRepository(size);
  const stats = fs
    .readdirSync(join(root, '.squad'), { recursive: true })
    .map((file) => fs.statSync(join(root, '.squad', file)));
  const megabytes = stats.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0) / 1e6;
  if (backend !== 'local') ours.run(root, ['upgrade', '--state-backend', backend]);
  const first = await elapsed(() => ours.run(root, ['search', words(3)]));
  const search = await timed(9, () => ours.run(root, ['search', words(3)]));
  const context = await timed(9, () => ours.run(root, ['context', 'agent1', '--task', words(12)]));
  const server = await connect(root, ours.command, ours.env);
  const served = [
    await timed(40, () => server.call('squad_search', { query: words(3) })),
    await timed(40, () => server.call('squad_context', { agent: 'agent1', task: words(12) })),
    await timed(
      9,
      () => server.call('squad_search', { query: words(3) }),
      () =>
        server.call('squad_state_append', { key: 'agents/agent1/history.md', content: `- ${words(12)}\n` }),
    ),
  ];
  await server.close();
  return {
    label: `${backend}, ${megabytes.toFixed(1)} MB, ${size.keys} keys`,
    search,
    context,
    rest: [...served, first],
  };
}

if (parts.includes('quality')) {
  const teams = values.team?.map((dir) => [basename(resolve(dir)), resolve(dir)]) ?? [
    ['generated', SIZES.real],
  ];
  const [quality, briefings] = [[], []];
  for (const [name, team] of teams) {
    const squad = await sdk.openSquad({ cwd: teamRepository(team) });
    quality.push(await measureQuality(name, squad));
    briefings.push(await measureBriefings(name, squad));
  }
  printTable(
    'Finding a decision',
    [
      'Team',
      'Top 3, by its title',
      'Top 3, reworded (model-labelled)',
      'Shown or named in the briefing for the reworded task',
    ],
    quality,
  );
  printTable(
    'Characters that an agent reads (median agent)',
    ['Team', 'Briefing', 'Active files whole', 'With archives'],
    briefings,
  );
}

if (parts.includes('speed')) {
  const pairs = [
    [
      { agents: 8, keys: 100, bytes: 1.2e6 },
      { agents: 20, keys: 1000, bytes: 12e6 },
    ],
    [SIZES.real, SIZES.large],
  ];
  const rows = [];
  for (const backend of ['local', 'orphan']) {
    for (const [smaller, larger] of pairs) {
      const [base, scaled] = [await measureSpeed(smaller, backend), await measureSpeed(larger, backend)];
      const ratio = (name) => `${scaled[name].toFixed(0)} (${(scaled[name] / base[name]).toFixed(1)}x)`;
      rows.push([base.label, base.search, base.context, ...base.rest]);
      rows.push([scaled.label, ratio('search'), ratio('context'), ...scaled.rest]);
    }
  }
  printTable(
    'Search and briefing, median ms',
    [
      'Team',
      '`search`',
      '`context`',
      'Server: search',
      'Server: context',
      'Server: search after a write',
      'First command, no index',
    ],
    rows,
  );
}

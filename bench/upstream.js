// Squad and upstream Squad side by side, on copies of one team.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { entry, SIZES } from './support/generate-team.js';
import { connect } from './support/mcp-client.js';
import { elapsed, median, printTable, run, timed } from './support/measure.js';
import { commitAll, copyOf, folder, git, ours, program, publish, teamRepository } from './support/scratch.js';

const upstream = program(fs.realpathSync(join(process.env.SQUAD_BENCH_PEER, 'node_modules/.bin/squad')));
const plain = teamRepository(
  process.env.SQUAD_BENCH_TEAM ?? { ...SIZES.small, agents: 7, keys: 60, bytes: 850_000 },
);
const agent = fs
  .readdirSync(join(plain, '.squad/agents'))
  .find((id) => fs.existsSync(join(plain, '.squad/agents', id, 'history.md')));
const key = `agents/${agent}/history.md`;
const MOVE = ['upgrade', '--state-backend', 'orphan'];

const sides = [upstream, ours].map((squad) => {
  const [local, orphan] = [copyOf(plain), copyOf(plain)];
  squad.run(local, ['upgrade']);
  squad.run(orphan, MOVE);
  for (const root of [local, orphan]) commitAll(root);
  publish(orphan);
  squad.run(local, ['export', '--out', `${local}.json`]);
  return { squad, local, orphan };
});

async function overMcp({ squad, orphan }, tool, input) {
  const server = await connect(copyOf(orphan), squad.command, squad.env);
  const time = await timed(100, () => server.call(tool, input()));
  await server.close();
  return time;
}

/** Counts the entries that can be read back, not the calls that were answered. */
async function entriesPerSecond({ squad, orphan }) {
  const root = copyOf(orphan);
  const servers = await Promise.all(Array.from({ length: 8 }, () => connect(root, squad.command, squad.env)));
  const write = async (server, writer) => {
    for (let n = 0; n < 25; n++)
      await server.attempt('squad_state_append', { key, content: `- stored ${writer} ${n}\n` });
  };
  const time = await elapsed(() => Promise.all(servers.map(write)));
  await Promise.all(servers.map((server) => server.close()));
  return git(root, 'show', `squad-state:${key}`).match(/^- stored /gm).length / (time / 1000);
}

/** The two take turns, so that a change in the machine's load hits both. */
async function inTurns(work, prepare) {
  const times = [[], []];
  for (let round = 0; round < 11; round++) {
    for (const [index, side] of sides.entries()) {
      const root = await prepare(side);
      times[index].push(await elapsed(() => work(side, root)));
    }
  }
  return times.map(median);
}

const command = (args, prepare) =>
  inTurns((side, root) => side.squad.run(root, typeof args === 'function' ? args(side) : args), prepare);
const each = async (measure) => [await measure(sides[0]), await measure(sides[1])];
const row = (name, [theirs, mine], ratio = theirs / mine) => [name, theirs, mine, `${ratio.toFixed(1)}x`];
const HEADER = ['Median ms', 'Upstream', 'Squad', 'Ratio'];

const throughput = await each(entriesPerSecond);
const commits = await inTurns(
  ({ squad }, root) => run(root, ['git', 'commit', '-q', '--allow-empty', '-m', 'Work'], { env: squad.env }),
  // Lets the last commit's background sync end.
  ({ orphan }) => sleep(500, orphan),
);
await sleep(3000);
printTable('State operations on the orphan backend', HEADER, [
  row(
    'append to a history over MCP',
    await each((side) =>
      overMcp(side, 'squad_state_append', () => ({ key, content: entry().slice(0, 100) })),
    ),
  ),
  row('read over MCP', await each((side) => overMcp(side, 'squad_state_read', () => ({ key })))),
  row('entries stored per second, 8 writers on one key', throughput, throughput[1] / throughput[0]),
  row('`git commit` with hooks installed', commits),
  row('`squad status`', await command(['status'], ({ orphan }) => orphan)),
  row('`squad upgrade --state-backend orphan`', await command(MOVE, () => copyOf(plain))),
]);

function emptyRepository() {
  const root = folder();
  git(root, 'init', '-q');
  return root;
}

const inPlace = ({ local }) => local;
const restored = ({ local }) => (git(local, 'reset', '-q', '--hard'), git(local, 'clean', '-qfd'), local);
const SHARED = [
  ['--version', inPlace],
  ['--help', inPlace],
  ['init', emptyRepository],
  ['upgrade', () => copyOf(plain)],
  ['status', inPlace],
  ['doctor', inPlace],
  ['cast', inPlace],
  ['cost --all', inPlace],
  ['copilot', restored],
  ['nap', restored],
  ['export', restored],
  ['import', emptyRepository, ({ local }) => ['import', `${local}.json`]],
  ['link', emptyRepository, () => ['link', plain]],
  ['scrub-emails .squad', restored],
  ['loop --init', restored],
  ['upstream add', restored, () => ['upstream', 'add', plain, '--name', 'org']],
  ['upstream list', inPlace],
  ['plugin marketplace list', inPlace],
  ['sync', ({ orphan }) => orphan],
];
const rows = [];
for (const [name, prepare, args = name.split(' ')] of SHARED)
  rows.push(row(`\`squad ${name}\``, await command(args, prepare)));
printTable('Commands that both have', HEADER, rows);

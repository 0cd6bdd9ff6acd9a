// Squad and upstream Squad side by side, on copies of one team.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { entry, SIZES } from './support/generate-team.js';
import { connect } from './support/mcp-client.js';
import { elapsed, median, printTable, run } from './support/measure.js';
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

function setUp(squad) {
  const [local, orphan] = [copyOf(plain), copyOf(plain)];
  squad.run(local, ['upgrade']);
  squad.run(orphan, MOVE);
  for (const root of [local, orphan]) commitAll(root);
  publish(orphan);
  squad.run(local, ['export', '--out', `${local}.json`]);
  return { squad, plain, local, orphan, exported: `${local}.json` };
}

/** As after a clone: the branch has an upstream, and objects and refs are in packs, which only git reads. */
function packed(side) {
  const [plain, local, orphan] = [side.plain, side.local, side.orphan].map(copyOf);
  for (const root of [plain, local]) publish(root);
  for (const root of [plain, local, orphan]) {
    git(root, 'branch', '-q', '--set-upstream-to', 'origin/main');
    git(root, 'gc', '-q');
  }
  return { ...side, plain, local, orphan };
}

const sides = [upstream, ours].map(setUp);
const packedSides = sides.map(packed);

/** The two servers take turns of 20 calls, so that a change in the machine's load hits both. */
async function overMcp(tool, input) {
  const servers = await each(({ squad, orphan }) => connect(copyOf(orphan), squad.command, squad.env));
  const times = [[], []];
  for (let round = 0; round < 10; round++) {
    for (const [index, server] of servers.entries())
      for (let call = 0; call < 20; call++)
        times[index].push(await elapsed(() => server.call(tool, input())));
  }
  await Promise.all(servers.map((server) => server.close()));
  return times.map(median);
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
async function inTurns(work, prepare, among = sides) {
  const times = [[], []];
  for (let round = 0; round < 21; round++) {
    for (const [index, side] of among.entries()) {
      const root = await prepare(side);
      times[index].push(await elapsed(() => work(side, root)));
    }
  }
  return times.map(median);
}

async function commandRow(name, args, prepare) {
  const work = (side, root) => side.squad.run(root, typeof args === 'function' ? args(side) : args);
  const cells = row(`\`squad ${name}\``, await inTurns(work, prepare));
  return prepare === emptyRepository
    ? cells
    : [...cells.slice(0, -1), row(name, await inTurns(work, prepare, packedSides))[3]];
}

const each = async (measure) => [await measure(sides[0]), await measure(sides[1])];
const row = (name, [theirs, mine], ratio = theirs / mine) => [name, theirs, mine, `${ratio.toFixed(1)}x`, ''];
const HEADER = ['Median ms', 'Upstream', 'Squad', 'Ratio', 'Packed'];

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
    await overMcp('squad_state_append', () => ({ key, content: entry().slice(0, 100) })),
  ),
  row('read over MCP', await overMcp('squad_state_read', () => ({ key }))),
  row('entries stored per second, 8 writers on one key', throughput, throughput[1] / throughput[0]),
  row('`git commit` with hooks installed', commits),
  await commandRow('status', ['status'], ({ orphan }) => orphan),
  await commandRow(MOVE.join(' '), MOVE, (side) => copyOf(side.plain)),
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
  ['upgrade', (side) => copyOf(side.plain)],
  ['status', inPlace],
  ['doctor', inPlace],
  ['cast', inPlace],
  ['cost --all', inPlace],
  ['copilot', restored],
  ['nap', restored],
  ['export', restored],
  ['import', emptyRepository, () => ['import', sides[0].exported]],
  // Ours holds the archives too.
  ['import OWN-EXPORT', emptyRepository, ({ exported }) => ['import', exported]],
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
  rows.push(await commandRow(name, args, prepare));
printTable('Commands that both have', HEADER, rows);
const sizes = sides.map(({ exported }) => `${Math.round(fs.statSync(exported).size / 1000)} KB`);
console.log(`\nUpstream's export is ${sizes[0]}, and Squad's ${sizes[1]}.`);

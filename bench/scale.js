// Each operation through CLI, MCP and SDK, on four backends and three sizes of team.
// SQUAD_BENCH_BACKENDS, SQUAD_BENCH_SIZES and SQUAD_BENCH_ONLY (comma-separated) narrow it.
import * as fs from 'node:fs';
import { join } from 'node:path';
import * as api from '../dist/index.js';
import { entry, SIZES } from './support/generate-team.js';
import { addCommits, addPacks } from './support/grow-history.js';
import { connect } from './support/mcp-client.js';
import { elapsed, printTable, run, timed } from './support/measure.js';
import { operations } from './support/operations.js';
import { commitAll, folder, git, ours, publish, teamRepository } from './support/scratch.js';

const sdk = { ...api };
const chosen = (name, all) => process.env[`SQUAD_BENCH_${name}`]?.split(',') ?? all;
const [backends, sizes] = [chosen('BACKENDS', sdk.BACKEND_NAMES), chosen('SIZES', Object.keys(SIZES))];
const other = teamRepository(SIZES.small);
const market = teamRepository(SIZES.small);
fs.mkdirSync(join(market, 'kit'));
fs.writeFileSync(join(market, 'kit/SKILL.md'), `# Kit\n${entry()}`);
commitAll(market);
const all = operations({
  other,
  market,
  exportFile: join(folder(), 'export.json'),
  outFolder: () => join(folder(), 'kit'),
});
const names = chosen('ONLY', Object.keys(all));

async function repository(size, backend, record) {
  const root = teamRepository(size);
  record(
    'upgrade --state-backend',
    'cli',
    await elapsed(() => ours.run(root, ['upgrade', '--state-backend', backend])),
  );
  commitAll(root);
  const { ref } = await (await sdk.openSquad({ cwd: root })).authority();
  await addCommits(root, ref ?? 'refs/heads/main', `${ref ? '' : '.squad/'}identity/now.md`, size.commits);
  git(root, 'reset', '-q', '--hard');
  publish(root);
  await addPacks(root, size.packBytes);
  git(root, 'repack', '-q');
  git(root, 'prune-packed');
  return root;
}

const squadIn =
  (root) =>
  (...args) =>
    JSON.parse(ours.run(root, [...args, '--json'], entry()));

async function timeCommand(root, { cli, undo, given }) {
  const squad = squadIn(root);
  const undoable = () =>
    squad('undo', '--list')
      .filter(({ undoes, undone }) => !undoes && !undone)
      .map(({ id }) => id);
  const earlier = new Set((undo && undoable()) || []);
  const takeBack = () => {
    for (const id of undo ? undoable() : []) if (!earlier.has(id)) squad('undo', id);
  };
  const time = await timed(
    undo ? 1 : 3,
    (args) => ours.run(root, args, entry()),
    () => (takeBack(), cli(given?.(squad))),
  );
  takeBack();
  return time;
}

for (const backend of backends) {
  const results = new Map();
  for (const size of sizes) {
    const record = (name, face, value) =>
      results.set(name, { ...results.get(name), [`${face} ${size}`]: value });
    const root = await repository(SIZES[size], backend, record);
    const [server, squad] = await Promise.all([
      connect(root, ours.command, ours.env),
      sdk.openSquad({ cwd: root, warn() {} }),
    ]);
    for (const name of names.filter((candidate) => [undefined, backend].includes(all[candidate].only))) {
      const operation = all[name];
      if (name.startsWith('sync')) ours.run(root, ['sync']);
      if (operation.cli) record(name, 'cli', await timeCommand(root, operation));
      const prepare = () => operation.input(operation.given?.(squadIn(root)));
      if (operation.mcp)
        record(name, 'mcp', await timed(5, (input) => server.call(operation.mcp, input), prepare));
      if (operation.sdk)
        record(name, 'sdk', await timed(3, (input) => sdk[operation.sdk](squad, input), prepare));
      if (name === 'state write')
        record('server memory after reads and writes, MB', 'mcp', megabytes(server.pid));
    }
    await server.close();
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
  const columns = ['cli', 'mcp', 'sdk'].flatMap((face) => sizes.map((size) => `${face} ${size}`));
  const rows = Array.from(results, ([name, times]) => [
    name,
    ...columns.map((column) => times[column] ?? ''),
  ]);
  printTable(`The ${backend} backend`, ['Median ms', ...columns], rows);
}
console.log(
  `\nAn empty Node script: ${(await timed(11, () => run('.', [process.execPath, '/dev/null']))).toFixed(0)} ms`,
);

function megabytes(pid) {
  return Number(run('.', ['ps', '-o', 'rss=', '-p', `${pid}`])) / 1000;
}

// Each operation through CLI, MCP and SDK, on four backends and three sizes of team.
// SQUAD_BENCH_BACKENDS, SQUAD_BENCH_SIZES and SQUAD_BENCH_ONLY narrow it: each is a list separated by commas.
// SQUAD_BENCH_RUNS is the least number of runs for each figure.
import * as fs from 'node:fs';
import { openFaces, sdk } from './support/faces.js';
import { SIZES } from './support/generate-team.js';
import { connect } from './support/mcp-client.js';
import { printTable, run, timed } from './support/measure.js';
import { operations, requireAllTimed } from './support/operations.js';
import { ours, teamRepository } from './support/scratch.js';
import { sizedRepository } from './support/sized-repository.js';

const FACES = ['cli', 'mcp', 'sdk'];
const backends = chosen('BACKENDS', sdk.BACKEND_NAMES);
const sizes = chosen('SIZES', Object.keys(SIZES));
const names = chosen('ONLY', Object.keys(operations));

requireAllTimed(await everythingOffered());

for (const backend of backends) {
  const results = new Map();
  for (const size of sizes) {
    const record = (name, face, value) =>
      results.set(name, { ...results.get(name), [`${face} ${size}`]: value });
    const { root, moveTime } = await sizedRepository(SIZES[size], backend);
    record('upgrade --state-backend', 'cli', moveTime);
    const { server, time, close } = await openFaces(root);
    for (const name of names) {
      const operation = operations[name];
      if (operation.only?.includes(backend) === false) continue;
      for (const face of FACES.filter((one) => operation[one])) {
        try {
          record(name, face, await time(operation, face));
        } catch (error) {
          console.error(`"${name}" failed (${face}, ${size}, ${backend}): ${error.message}`);
          record(name, face, 'failed');
          process.exitCode = 1;
        }
      }
      if (name === 'state write')
        record('server memory after reads and writes, MB', 'mcp', megabytes(server.pid));
    }
    await close();
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
  const columns = FACES.flatMap((face) => sizes.map((size) => `${face} ${size}`));
  const rows = Array.from(results, ([name, times]) => [
    name,
    ...columns.map((column) => times[column] ?? ''),
  ]);
  printTable(`The ${backend} backend`, ['Median ms', ...columns], rows);
}
console.log(
  `\nAn empty Node script: ${(await timed(11, () => run('.', [process.execPath, '/dev/null']))).toFixed(0)} ms`,
);

/** A comma with a space after it is part of a name, as in "sync, idle". */
function chosen(variable, all) {
  const wanted = process.env[`SQUAD_BENCH_${variable}`]?.split(/,(?! )/) ?? all;
  const unknown = wanted.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new Error(`SQUAD_BENCH_${variable} has the unknown name "${unknown}".`);
  return wanted;
}

async function everythingOffered() {
  const root = teamRepository(SIZES.small);
  const server = await connect(root, ours.command, ours.env);
  return {
    tools: await server.tools().finally(server.close),
    commands: JSON.parse(ours.run(root, ['reference', '--json'])).map(({ name }) => name),
    functions: Object.keys(sdk).filter((name) => typeof sdk[name] === 'function'),
  };
}

function megabytes(pid) {
  return Number(run('.', ['ps', '-o', 'rss=', '-p', `${pid}`])) / 1000;
}

// npm run bench -- [upstream|scale|growth|memory|portability ...] [--team DIR]
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { run } from './support/measure.js';

const PEER_PACKAGES = { '@bradygaster/squad-cli': '0.10.0', '@bradygaster/squad-sdk': '0.13.1' };
const { values, positionals } = parseArgs({ options: { team: { type: 'string' } }, allowPositionals: true });
const parts = positionals.length > 0 ? positionals : ['upstream', 'scale', 'growth', 'memory', 'portability'];
const peer = join(tmpdir(), 'squad-bench-peer');
const team = values.team && resolve(values.team);

function installPeer() {
  if (fs.existsSync(join(peer, 'node_modules/.bin/squad'))) return;
  const overrides = { '@bradygaster/squad-sdk': PEER_PACKAGES['@bradygaster/squad-sdk'] };
  fs.writeFileSync(
    join(peer, 'package.json'),
    JSON.stringify({ private: true, dependencies: PEER_PACKAGES, overrides }),
  );
  run(peer, ['npm', 'install', '--ignore-scripts']);
}

fs.mkdirSync(peer, { recursive: true });
run(join(import.meta.dirname, '..'), ['npm', 'run', 'build']);
if (parts.includes('upstream')) installPeer();
const seed = process.env.SQUAD_BENCH_SEED ?? `${Date.now() % 1e6}`;
const versions = [process.version, run('.', ['git', '--version']).trim()];
console.log(
  `${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB; Node ${versions.join(', ')}; seed ${seed}`,
);

for (const part of parts) {
  const script = [
    process.execPath,
    join(import.meta.dirname, `${part}.js`),
    ...(part === 'memory' && team ? ['--team', team] : []),
  ];
  // Upstream runs without a network.
  const [command, ...args] = part === 'upstream' ? ['unshare', '-rn', ...script] : script;
  const env = {
    ...process.env,
    SQUAD_BENCH_PEER: peer,
    SQUAD_BENCH_SEED: seed,
    ...(team && { SQUAD_BENCH_TEAM: team }),
  };
  if (spawnSync(command, args, { stdio: 'inherit', env }).status !== 0) process.exitCode = 1;
}

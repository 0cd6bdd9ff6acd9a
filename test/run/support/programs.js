import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { onTestFinished } from 'vitest';
import { Sandbox, SQUAD_BIN } from '../../support/sandbox.js';
import { Terminal } from './terminal.js';

const PRELUDE = `#!${process.execPath}
const fs = require('node:fs');
const args = process.argv.slice(2);
const record = (entry) => fs.appendFileSync(__filename + '.log', JSON.stringify(entry) + '\\n');
record({ args, cwd: process.cwd(), pid: process.pid, permission: process.env.OPENCODE_PERMISSION });
`;

/** Stand-ins for other programs, by name, as CommonJS source. `env` puts them on a PATH with no real agent on it. */
export function standIns(sources) {
  const box = new Sandbox();
  for (const [name, source] of Object.entries(sources))
    fs.writeFileSync(box.path(name), PRELUDE + source, { mode: 0o755 });
  const git = dirname(spawnSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).stdout.trim());
  const squad = process.env.PATH.split(delimiter)[0];
  return {
    box,
    env: { PATH: [box.dir, squad, git, '/bin'].join(delimiter) },
    records: (name) => jsonLines(box, `${name}.log`),
    calls: (name) => jsonLines(box, `${name}.log`).filter(({ args }) => args),
  };
}

export function jsonLines(box, file) {
  return box.exists(file)
    ? box
        .read(file)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
    : [];
}

export function squadInTerminal(box, args, env) {
  const terminal = new Terminal(box.dir, process.execPath, [SQUAD_BIN, ...args], env);
  onTestFinished(() => terminal.close());
  return terminal;
}

/** A zombie counts as ended: in a container, nothing may ever collect it. */
export function isAlive(pid) {
  if (process.platform !== 'linux') return spawnSync('ps', ['-p', String(pid)]).status === 0;
  return fs.existsSync(`/proc/${pid}`) && !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

/** Source for an agent that never ends, ignores SIGTERM, and has a child in another process group. */
export const STUBBORN_AGENT = `
process.on('SIGTERM', () => {});
const helper = require('node:child_process').spawn('sleep', ['100'], { detached: true });
record({ helper: helper.pid });
console.log('busy');
setTimeout(() => {}, 1e5);
`;

export const GH = fs.readFileSync(new URL('gh.cjs', import.meta.url), 'utf8');

/** Source that answers `opencode debug config`. */
export const OPENCODE_CONFIG = `
if (args[0] === 'debug') {
  fs.writeSync(1, '{}');
  record({ prepared: true });
  process.exit();
}
`;

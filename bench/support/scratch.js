import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { generateTeam } from './generate-team.js';
import { run } from './measure.js';

const SCRATCH = fs.mkdtempSync(join(tmpdir(), 'squad-bench-'));
process.on('exit', () => fs.rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 5 }));

// A home without the user's settings or credentials.
const home = folder();
fs.writeFileSync(
  join(home, '.gitconfig'),
  '[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n',
);
process.env.HOME = home;
for (const name of Object.keys(process.env))
  if (!/^(PATH|HOME|TMPDIR|SQUAD_BENCH_.*)$/.test(name)) delete process.env[name];

export function folder() {
  return fs.mkdtempSync(join(SCRATCH, 'dir-'));
}

/** A Squad to run: its command line, and an environment in which hooks find it as `squad`. */
export function program(entry) {
  const bin = folder();
  fs.writeFileSync(join(bin, 'squad'), `#!/bin/sh\nexec "${process.execPath}" "${entry}" "$@"\n`, {
    mode: 0o755,
  });
  const env = { ...process.env, PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter) };
  const command = [process.execPath, entry];
  return { command, env, run: (cwd, args, input = '') => run(cwd, [...command, ...args], { env, input }) };
}

export const ours = program(join(import.meta.dirname, '../../dist/squad.cjs'));

/** Runs git without Squad's hooks. */
export function git(cwd, ...args) {
  return run(cwd, ['git', ...args], { env: { ...process.env, SQUAD_SYNC_ACTIVE: '1' } });
}

/** A repository with a committed team: a copy of the folder `team`, or one generated at that size. */
export function teamRepository(team) {
  const root = folder();
  if (typeof team === 'string') run(root, ['sh', '-c', 'cp -R "$0/." . && chmod -R u+w .', team]);
  else generateTeam(root, team);
  git(root, 'init', '-q');
  commitAll(root);
  return root;
}

export function commitAll(root) {
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--allow-empty', '-m', 'Work');
}

export function copyOf(root) {
  const copy = folder();
  run(copy, ['cp', '-a', `${root}/.`, '.']);
  return copy;
}

export function publish(root) {
  const remote = folder();
  git(remote, 'init', '-q', '--bare');
  git(root, 'remote', 'add', 'origin', remote);
  git(root, 'push', '-q', 'origin', 'refs/heads/*', 'refs/notes/*');
}

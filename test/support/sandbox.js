import { spawn, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';

export const PACKAGE_DIR = inject('packageDir');
export const SQUAD_BIN = join(PACKAGE_DIR, 'dist/squad.cjs');

/** A scratch folder in which tests run real git and the installed `squad`. */
export class Sandbox {
  constructor(dir = fs.mkdtempSync(join(inject('scratch'), 'box-'))) {
    this.dir = dir;
  }

  static repository(...initFlags) {
    const box = new Sandbox();
    box.git('init', '-q', ...initFlags);
    return box;
  }

  path(...parts) {
    return join(this.dir, ...parts);
  }

  /** The same repository, seen from a subdirectory. */
  at(relative) {
    fs.mkdirSync(this.path(relative), { recursive: true });
    return new Sandbox(this.path(relative));
  }

  /** Writes `{ 'relative/path': content }`. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), content);
    }
    return this;
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  exists(file) {
    return fs.existsSync(this.path(file));
  }

  /** Runs a program to its end and never throws: `{ status, stdout, stderr, output, bytes }`. */
  run(command, args, { input = '', env } = {}) {
    const options = { cwd: this.dir, input, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    const { status, signal, stdout, stderr } = spawnSync(command, args, options);
    return outcome(status ?? signal, stdout, stderr);
  }

  /** Like `run`, for programs that run side by side. */
  start(command, args, { input = '', env } = {}) {
    const child = spawn(command, args, { cwd: this.dir, env: { ...process.env, ...env } });
    const [stdout, stderr] = [[], []];
    child.stdout.on('data', (chunk) => stdout.push(chunk));
    child.stderr.on('data', (chunk) => stderr.push(chunk));
    // Even an empty write fails once the program has ended.
    child.stdin.end(input || undefined);
    return new Promise((resolve) => {
      child.on('close', (status, signal) =>
        resolve(outcome(status ?? signal, Buffer.concat(stdout), Buffer.concat(stderr))),
      );
    });
  }

  /** Runs git, which must succeed, and gives its trimmed output. */
  git(...args) {
    return succeeded(['git', ...args], this.run('git', args)).stdout.trim();
  }

  /** Runs squad, whatever its exit code. A last object argument holds `input` and `env`. */
  trySquad(...args) {
    const options = typeof args.at(-1) === 'object' ? args.pop() : {};
    return this.run(process.execPath, [SQUAD_BIN, ...args], options);
  }

  /** Runs squad, which must succeed, and gives its standard output. */
  squad(...args) {
    return succeeded(['squad', ...args], this.trySquad(...args)).stdout;
  }

  json(...args) {
    return JSON.parse(this.squad(...args, '--json'));
  }

  commit(message = 'Work') {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this;
  }

  /** Adds a new bare repository as a remote and gives it. */
  addRemote(name = 'origin') {
    const remote = Sandbox.repository(
      '--bare',
      `--object-format=${this.git('rev-parse', '--show-object-format')}`,
    );
    this.git('remote', 'add', name, remote.dir);
    return remote;
  }

  clone(...flags) {
    const copy = new Sandbox();
    copy.git('clone', '-q', ...flags, `file://${this.dir}`, '.');
    return copy;
  }

  /** A hash of each file, to prove that nothing changed. `.git` is left out unless asked for. */
  fingerprint({ withGitDir = false } = {}) {
    const files = fs
      .readdirSync(this.dir, { recursive: true })
      .filter(
        (file) => (withGitDir || !/^\.git([\\/]|$)/.test(file)) && fs.lstatSync(this.path(file)).isFile(),
      );
    const digest = (file) => hash('sha1', fs.readFileSync(this.path(file)));
    return Object.fromEntries(files.sort().map((file) => [file.replaceAll('\\', '/'), digest(file)]));
  }
}

function outcome(status, stdout, stderr) {
  return { status, stdout: `${stdout}`, stderr: `${stderr}`, output: `${stdout}${stderr}`, bytes: stdout };
}

function succeeded(command, result) {
  if (result.status !== 0)
    throw new Error(`${command.join(' ')} exited with ${result.status}:\n${result.output}`);
  return result;
}

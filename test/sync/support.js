import { cpSync } from 'node:fs';
import { declineHooks } from '../support/background.js';
import { Sandbox } from '../support/sandbox.js';
import { sdk } from '../support/sdk.js';
import { decision, teamRepository } from '../support/teams.js';

// Each sync in these tests is one that the test asked for.
declineHooks();

export const TOKEN = `ghp_${'k3Jd9Qw7Zt2Lm5Vb8Nc1Xr4Hs6Pf0Ga2Ye7U'}`;

/** Runs an operation of the SDK in this process, which is much quicker than starting the CLI. */
export async function call(box, operation, input) {
  const workspace = await sdk.openSquad({
    cwd: box.dir,
    warn: (message) => (box.warnings ??= []).push(message),
  });
  try {
    return await sdk[operation](workspace, input);
  } finally {
    workspace.close();
  }
}

export const sync = (box, input) => call(box, 'sync', input);
export const write = (box, key, content, more) => call(box, 'writeState', { key, content, ...more });
export const read = async (box, key = 'decisions.md') => `${await call(box, 'readState', { key })}`;
export const decide = (box, title) =>
  call(box, 'appendState', { key: 'decisions.md', content: decision(title) });

export const titles = async (box) =>
  Array.from((await read(box)).matchAll(/^### [\d-]+: (.*)/gm), (match) => match[1]).sort();

export function refsOf(box) {
  return box.git('for-each-ref', '--format=%(refname)').split('\n').filter(Boolean);
}

const templates = new Map();

/** A migrated team and its empty remote. */
export function unpublishedTeam(backend = 'orphan') {
  const template = templates.getOrInsertComputed(backend, () => teamRepository(backend));
  const first = new Sandbox();
  cpSync(template.dir, first.dir, { recursive: true });
  return { first, remote: first.addRemote() };
}

/** A published team, and a second clone that has read it. */
export async function publishedTeam(backend = 'orphan') {
  const { first, remote } = unpublishedTeam(backend);
  first.git('push', '-qu', 'origin', 'main');
  await sync(first);
  const second = remote.clone();
  await sync(second);
  return { first, second, remote };
}

export async function syncAll(...boxes) {
  for (const box of [...boxes, ...boxes.slice(0, -1)]) await sync(box);
}

export function gitWithInput(box, input, ...args) {
  const { status, stdout, output } = box.run('git', args, { input });
  if (status !== 0) throw new Error(output);
  return stdout.trim();
}

export const blob = (box, content) => gitWithInput(box, content, 'hash-object', '-w', '--stdin');

/** Writes a tree from `[mode, name, id]` rows with none of git's checks. */
export function rawTree(box, rows) {
  const bytes = Buffer.concat(
    rows.flatMap(([mode, name, id]) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(id, 'hex')]),
  );
  return gitWithInput(box, bytes, 'hash-object', '-w', '-t', 'tree', '--literally', '--stdin');
}

/** Commits on the remote's state branch with these top-level entries added or replaced. */
export function plant(remote, rows, parents = ['-p', 'squad-state']) {
  const kept = remote
    .git('ls-tree', 'squad-state')
    .split('\n')
    .map((line) => line.split(/\s/))
    .map(([mode, , id, name]) => [mode.replace(/^0/, ''), name, id])
    .filter(([, name]) => !rows.some((row) => row[1] === name));
  const tree = rawTree(
    remote,
    [...kept, ...rows].sort((a, b) => (a[1] < b[1] ? -1 : 1)),
  );
  remote.git(
    'update-ref',
    'refs/heads/squad-state',
    remote.git('commit-tree', ...parents, '-m', 'Planted', tree),
  );
}

export function holdsText(box, text) {
  return box.run('git', ['cat-file', '--batch-all-objects', '--batch']).stdout.includes(text);
}

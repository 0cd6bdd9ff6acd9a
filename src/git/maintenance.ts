import { spawn } from 'node:child_process';
import type { GitRepository } from './git-repository.ts';
import { gitEnvironment } from './run-git.ts';

const BYTES_BETWEEN_PACKS = 64 << 20;
const WRITES_BETWEEN_RUNS = 500;

/**
 * Plumbing never starts git's housekeeping, so a write does now and then. Chance stands in for a
 * counter, because most of our processes write once. The write is already safe, so failures are
 * left for a later one to make good.
 */
export async function maintainNowAndThen(git: GitRepository, bytesWritten: number): Promise<void> {
  const chance = Math.random();
  // Git's own trigger counts loose objects and not their size, so the versions of a large value would pile up.
  if (chance < bytesWritten / BYTES_BETWEEN_PACKS && (await mayPack(git)))
    startDetached(git, ['repack', '-d', '-l', '--quiet', '--no-write-bitmap-index']);
  if (1 - chance <= 1 / WRITES_BETWEEN_RUNS) startDetached(git, ['maintenance', 'run', '--auto', '--quiet']);
}

async function mayPack(git: GitRepository): Promise<boolean> {
  const config = await git.config().catch(() => undefined);
  return config !== undefined && ['gc.auto', 'maintenance.auto'].every((key) => config.flag(key) !== false);
}

function startDetached({ checkout }: GitRepository, args: string[]): void {
  spawn('git', args, {
    cwd: checkout.root,
    env: gitEnvironment(),
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    .on('error', () => {})
    .unref();
}

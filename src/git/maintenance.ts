import { spawn } from 'node:child_process';
import type { Checkout } from './find-checkout.ts';
import { gitEnvironment } from './run-git.ts';

const BYTES_BETWEEN_RUNS = 64 << 20;
const WRITES_BETWEEN_RUNS = 500;

/**
 * Plumbing never starts git's housekeeping, so a write does now and then. Chance stands in for a
 * counter, because most of our processes write once.
 */
export function maintainNowAndThen(checkout: Checkout, bytesWritten: number): void {
  if (Math.random() > 1 / WRITES_BETWEEN_RUNS + bytesWritten / BYTES_BETWEEN_RUNS) return;
  spawn('git', ['maintenance', 'run', '--auto', '--quiet'], {
    cwd: checkout.root,
    env: gitEnvironment(),
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    // The write is already safe, and a later one tries again.
    .on('error', () => {})
    .unref();
}

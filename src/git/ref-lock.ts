import * as fs from 'node:fs';
import { isInside, statOf } from '../files.ts';
import { hasCode } from '../errors.ts';
import type { Checkout } from './find-checkout.ts';

// Git holds a ref lock for milliseconds, and the file does not name its owner.
const SUSPECT_AFTER_MS = 1000;
const ABANDONED_AFTER_MS = 20_000;
const NEVER_LOCKS_REFS =
  /\b(cat-file|log|show|diff|blame|fsmonitor--daemon|credential\S*|squad\.batch=\S+)\b/;

/** Removes a lock file that a killed git left behind, and leaves one that a live git may hold. */
export function removeIfAbandoned(lockFile: string, checkout: Checkout): void {
  const stats = statOf(lockFile);
  if (!stats) return;
  const age = Date.now() - stats.mtimeMs;
  const abandoned =
    process.platform === 'linux'
      ? age > SUSPECT_AFTER_MS && !gitIsRunningIn(checkout)
      : age > ABANDONED_AFTER_MS;
  if (abandoned && statOf(lockFile)?.mtimeMs === stats.mtimeMs) fs.rmSync(lockFile, { force: true });
}

function gitIsRunningIn({ root, mainRoot, commonDir }: Checkout): boolean {
  return fs.readdirSync('/proc').some((pid) => {
    if (!/^\d+$/.test(pid)) return false;
    try {
      if (!/^git(-|\n)/.test(fs.readFileSync(`/proc/${pid}/comm`, 'utf8'))) return false;
      if (NEVER_LOCKS_REFS.test(fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ')))
        return false;
      const cwd = fs.readlinkSync(`/proc/${pid}/cwd`);
      const linkedTo = statOf(`${cwd}/.git`)?.isFile() ? fs.readFileSync(`${cwd}/.git`, 'utf8') : '';
      return (
        linkedTo.includes(commonDir) ||
        [root, mainRoot, commonDir].some((dir) => cwd === dir || isInside(dir, cwd))
      );
    } catch (error) {
      // The process has ended, or is another user's.
      if (hasCode(error, 'ENOENT', 'ESRCH', 'EACCES', 'EPERM')) return false;
      throw error;
    }
  });
}

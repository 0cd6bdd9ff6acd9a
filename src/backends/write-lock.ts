import { AsyncLocalStorage } from 'node:async_hooks';
import * as fs from 'node:fs';
import { hostname } from 'node:os';
import * as path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BusyError, hasCode } from '../errors.ts';
import { statOf, unlessMissing } from '../files.ts';

const WAIT_MS = 120_000;
const LONGEST_PAUSE_MS = 250;
const HEARTBEAT_MS = 5000;
/** A holder on another machine cannot be asked, and a process id can be reused. */
const SILENT_FOREIGN_MS = 30_000;
const SILENT_LOCAL_MS = 600_000;

const heldHere = new AsyncLocalStorage<{ lock: WriteLock; active: boolean }[]>();
const locks = new Map<string, WriteLock>();

/**
 * Lets one writer in at a time, across processes, oldest first. Each contender puts a file of its own in
 * a folder and holds the lock if it finds no other. A dead contender's file can be removed by anyone
 * without a race, because no name is ever used twice.
 */
export class WriteLock {
  private readonly dir: string;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(dir: string) {
    this.dir = dir;
  }

  static at(dir: string): WriteLock {
    return locks.getOrInsertComputed(dir, () => new WriteLock(dir));
  }

  /** Whether the running code was called from inside `hold`. */
  get isHeld(): boolean {
    return heldHere.getStore()?.some(({ lock, active }) => active && lock === this) ?? false;
  }

  /** Re-entrant. */
  hold<T>(work: () => Promise<T>): Promise<T> {
    if (this.isHeld) return work();
    const result = this.queue.then(async () => {
      const flag = await this.acquire();
      const heartbeat = setInterval(
        () => unlessMissing(() => fs.utimesSync(flag, new Date(), new Date())),
        HEARTBEAT_MS,
      ).unref();
      const held = { lock: this, active: true };
      try {
        return await heldHere.run(
          [...(heldHere.getStore() ?? []).filter(({ active }) => active), held],
          work,
        );
      } finally {
        held.active = false;
        clearInterval(heartbeat);
        unlessMissing(() => fs.unlinkSync(flag));
      }
    });
    this.queue = Promise.allSettled([result]).then(() => undefined);
    return result;
  }

  private async acquire(): Promise<string> {
    const started = Date.now();
    const mine = `${started}_${process.pid}_${Math.random().toString(36).slice(2)}_${machine()}`;
    const flag = path.join(this.dir, mine);
    if (!fs.existsSync(this.dir)) fs.mkdirSync(this.dir, { recursive: true });
    const contenders = (): string[] =>
      fs.readdirSync(this.dir).filter((name) => name !== mine && this.isAlive(name));
    let nextSince = started;
    const isOlder = (name: string): boolean => name < mine;
    for (let others: string[] = []; ; others = contenders()) {
      // Those who must yield only look, or on a busy machine their files would never all be gone at once.
      if (!others.some(isOlder)) {
        fs.writeFileSync(flag, '');
        others = contenders();
        if (others.length === 0) return flag;
      }
      const waited = Date.now() - started;
      // The oldest contender keeps its file in place, so no newcomer can pass it.
      const yields = others.some(isOlder);
      if (yields || waited > WAIT_MS) fs.rmSync(flag, { force: true });
      if (waited > WAIT_MS) {
        throw new BusyError(
          `Squad process ${others[0]!.split('_')[1]} is still writing. Let it finish or stop it, then try again.`,
        );
      }
      // The lock is idle while the next in line sleeps. The rest must leave the processor to the holder.
      const pause = yields ? Math.random() * (4 + waited / 4) : (Date.now() - nextSince) / 50;
      await sleep(1 + Math.min(pause, LONGEST_PAUSE_MS));
      if (yields) nextSince = Date.now();
    }
  }

  /** Removes the file of a dead contender. */
  private isAlive(name: string): boolean {
    const [, pid, , owner] = name.split('_');
    const stats = statOf(path.join(this.dir, name));
    if (!stats) return false;
    const silentFor = Date.now() - stats.mtimeMs;
    const alive =
      owner === machine()
        ? isRunning(Number(pid)) && silentFor < SILENT_LOCAL_MS
        : silentFor < SILENT_FOREIGN_MS;
    if (!alive) fs.rmSync(path.join(this.dir, name), { force: true });
    return alive;
  }
}

let machineName: string | undefined;

/** Names the set of processes whose ids we can check. Containers can share a host name and not their ids. */
function machine(): string {
  const namespace = (): string => unlessMissing(() => fs.readlinkSync('/proc/self/ns/pid')) ?? '';
  return (machineName ??= (hostname() + namespace()).replace(/[^a-z0-9]/gi, ''));
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

import { spawn } from 'cross-spawn';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { endTree } from './end-tree.ts';
import type { CommandLine } from './command-line.ts';

const KEPT_ERROR_CHARACTERS = 2000;
const DRAIN_MS = 1000;

/** A program in a process group of its own, so that Ctrl+C reaches only us and we can end all that it starts. */
export class Child {
  readonly process: ChildProcessWithoutNullStreams;
  /** The exit code, once the output is read and nothing that it started is left. Null if it was killed. */
  readonly ended: Promise<number | null>;
  /** The end of its standard error. */
  errors = '';
  timedOut = false;
  private ending: Promise<void> | undefined;

  /** With `output`, an open file, it writes there and has no `stdout`. */
  constructor({ program, args, env }: CommandLine, cwd: string, output?: number) {
    const child = (this.process = spawn(program, args, {
      cwd,
      stdio: ['pipe', output ?? 'pipe', 'pipe'],
      // Some agents trust PWD over their real folder.
      env: { ...process.env, PWD: cwd, ...env },
      detached: process.platform !== 'win32',
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams);
    // It may exit without reading its input; the exit code tells why.
    child.stdin.on('error', () => {});
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (this.errors = (this.errors + text).slice(-KEPT_ERROR_CHARACTERS)));
    const closed = new Promise((resolve) => child.on('close', resolve));
    this.ended = new Promise<number | null>((resolve) => {
      child.on('exit', resolve).on('error', ({ message }) => {
        this.errors = message;
        resolve(null);
      });
    }).then(async (code) => {
      await this.endDescendants();
      // A daemon can hold the pipes open for ever.
      await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
      child.stdout?.destroy();
      child.stderr.destroy();
      return code;
    });
  }

  async stop(): Promise<void> {
    await this.endDescendants();
    await this.ended;
  }

  /** Like `ended`, but stops the program when `signal` fires or the time is up. */
  async endedOrStopped(signal: AbortSignal, timeoutMs?: number): Promise<number | null> {
    const stop = (): void => void this.stop();
    const expire = (): void => {
      this.timedOut = true;
      stop();
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    return this.ended.finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    });
  }

  private endDescendants(): Promise<void> {
    const { pid } = this.process;
    return (this.ending ??= pid ? endTree(pid) : Promise.resolve());
  }
}

import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { gitFailure, spawnGit } from './run-git.ts';

/** The length of the reply that `start` begins, or undefined if more bytes are needed to tell. */
export type ReplyLength = (start: Buffer) => number | undefined;

interface Request {
  replyLength: ReplyLength;
  resolve(reply: Buffer): void;
  reject(error: Error): void;
}

/** Git keeps packs that gc has deleted open, so an idle process is ended. */
const IDLE_MS = 10_000;

/** A long-lived git process that answers requests in order. It starts on demand and never keeps Node alive. */
export class BatchProcess {
  private readonly cwd: string;
  private readonly args: readonly string[];
  private child: ChildProcessWithoutNullStreams | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private waiting: Request[] = [];
  private answered = 0;
  private chunks: Buffer[] = [];
  private received = 0;
  private needed = 1;

  constructor(cwd: string, args: readonly string[]) {
    this.cwd = cwd;
    this.args = args;
  }

  request(input: string, replyLength: ReplyLength): Promise<Buffer> {
    const child = (this.child ??= this.start());
    if (this.waiting.length === 0) keepNodeAlive(child, true);
    child.stdin.write(input);
    return new Promise((resolve, reject) => this.waiting.push({ replyLength, resolve, reject }));
  }

  /** Ends the process unless a request is open. The next request starts another. */
  close(): void {
    if (this.waiting.length > 0) return;
    clearTimeout(this.idleTimer);
    this.child?.stdin.end();
    this.child = undefined;
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = spawnGit(this.cwd, this.args);
    let stderr = '';
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk).slice(-4000)));
    child.stdout.on('data', (chunk: Buffer) => this.receive(child, chunk));
    child.on('error', (error) => this.fail(child, error));
    child.on('close', () => this.fail(child, gitFailure(this.args, stderr)));
    this.idleTimer = setTimeout(() => this.close(), IDLE_MS).unref();
    return child;
  }

  private receive(child: ChildProcessWithoutNullStreams, chunk: Buffer): void {
    this.chunks.push(chunk);
    this.received += chunk.length;
    if (this.received < this.needed) return;
    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    this.needed = 1;
    for (let next; (next = this.waiting[this.answered]); this.answered++) {
      const length = next.replyLength(rest) ?? rest.length + 1;
      if (length > rest.length) {
        this.needed = length;
        break;
      }
      next.resolve(rest.subarray(0, length));
      rest = rest.subarray(length);
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.received = rest.length;
    if (this.answered < this.waiting.length) return;
    this.reset();
    keepNodeAlive(child, false);
    this.idleTimer?.refresh();
  }

  private fail(child: ChildProcessWithoutNullStreams, error: Error): void {
    if (this.child !== child) return;
    for (const request of this.waiting.slice(this.answered)) request.reject(error);
    this.reset();
    this.close();
  }

  private reset(): void {
    this.waiting = [];
    this.chunks = [];
    this.answered = this.received = 0;
    this.needed = 1;
  }
}

function keepNodeAlive(child: ChildProcessWithoutNullStreams, alive: boolean): void {
  for (const handle of [child, child.stdin as Socket, child.stdout as Socket, child.stderr as Socket]) {
    if (alive) handle.ref();
    else handle.unref();
  }
}

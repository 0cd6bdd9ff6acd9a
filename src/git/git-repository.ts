import { AsyncLocalStorage } from 'node:async_hooks';
import * as path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BusyError, CorruptError, messageOf, RefusedError } from '../errors.ts';
import { MAX_VALUE_BYTES } from '../limits.ts';
import { BatchProcess } from './batch-process.ts';
import type { Checkout } from './find-checkout.ts';
import { GitConfig } from './git-config.ts';
import { findIdentity } from './identity.ts';
import { hashObject, readLooseObject, writeLooseObject } from './loose-object.ts';
import { RecentCache } from './recent-cache.ts';
import { checkedOutBranch, readRefFiles } from './ref-files.ts';
import { removeIfAbandoned } from './ref-lock.ts';
import type {
  GitObject,
  Identity,
  ObjectId,
  ObjectType,
  RefName,
  RefUpdate,
  Repository,
} from './repository.ts';
import { gitFailure, outputOf, tryGit, type GitOptions, type GitResult } from './run-git.ts';

const REF_LOCK_WAIT_MS = 30_000;
const CACHE_BYTES = 16 << 20;
const TRANSACTION_REPLY = 'start: ok\ncommit: ok\n';

const remembered = new AsyncLocalStorage<Map<string, Promise<GitResult>>>();

/** Runs `work`, which must change nothing, and starts git only once for a command that it repeats. */
export function askingGitOnce<T>(work: () => Promise<T>): Promise<T> {
  return remembered.run(new Map(), work);
}

/** A real repository. Reads and ref updates go through git processes that stay open. */
export class GitRepository implements Repository {
  readonly checkout: Checkout;
  readonly idBytes: number;
  private readonly reader: BatchProcess;
  private readonly refWriter: BatchProcess;
  private readonly objects = new RecentCache<ObjectId, GitObject>(
    CACHE_BYTES,
    ({ content }) => content.buffer.byteLength + 512,
  );
  private readonly offered = new WeakMap<Buffer, ObjectId>();
  private reachable = new Set<ObjectId>();
  private refWrites: Promise<unknown> = Promise.resolve();
  private knownIdentity: Promise<Identity> | undefined;

  constructor(checkout: Checkout) {
    this.checkout = checkout;
    this.idBytes = checkout.objectFormat === 'sha256' ? 32 : 20;
    this.reader = new BatchProcess(checkout.root, [
      '-c',
      'core.warnAmbiguousRefs=false',
      '--no-replace-objects',
      'cat-file',
      '--batch-command',
    ]);
    // The setting means nothing to git. It tells `removeIfAbandoned` that this process is ours.
    this.refWriter = new BatchProcess(checkout.root, [
      '-c',
      'squad.batch=true',
      'update-ref',
      '-m',
      'squad',
      '--stdin',
    ]);
  }

  async run(args: readonly string[], options?: GitOptions): Promise<string> {
    return outputOf(args, await this.try(args, options));
  }

  try(args: readonly string[], options?: GitOptions): Promise<GitResult> {
    const answers = options ? undefined : remembered.getStore();
    const question = [this.checkout.root, ...args].join('\0');
    const answer = answers?.get(question) ?? tryGit(this.checkout.root, args, options);
    answers?.set(question, answer);
    return answer;
  }

  /** The configuration as it is now. */
  async config(): Promise<GitConfig> {
    return GitConfig.fromFiles(this.checkout) ?? GitConfig.fromGit(this);
  }

  /** The object that a revision such as `HEAD^{commit}` or `HEAD:README.md` names. */
  async resolve(revision: string): Promise<ObjectId | undefined> {
    const branch = revision === 'HEAD' && checkedOutBranch(this.checkout);
    return branch ? this.resolveRef(branch) : (await this.describe(revision))?.id;
  }

  async describe(revision: string): Promise<{ id: ObjectId; type: ObjectType; size: number } | undefined> {
    if (/[\n\0]/.test(revision)) return undefined;
    const reply = await this.reader.request(
      `info ${revision}\n`,
      (start) => start.indexOf(10) + 1 || undefined,
    );
    const [, id, type, size] = OBJECT_HEADER.exec(reply.toString()) ?? [];
    return id ? { id: id as ObjectId, type: type as ObjectType, size: Number(size) } : undefined;
  }

  async resolveRef(name: RefName): Promise<ObjectId | undefined> {
    return (readRefFiles(this.checkout, name) ?? (await this.describe(name)))?.id;
  }

  /** Every ref that matches a `for-each-ref` pattern. */
  async listRefs(...patterns: string[]): Promise<Map<RefName, ObjectId>> {
    const output = await this.run(['for-each-ref', '--format=%(refname) %(objectname)', ...patterns]);
    return new Map(output ? output.split('\n').map((line) => line.split(' ') as [RefName, ObjectId]) : []);
  }

  async readObject(id: ObjectId): Promise<GitObject> {
    const cached = this.objects.get(id);
    if (cached) return cached;
    const object = readLooseObject(this.checkout.objectsDir, id) ?? (await this.askForObject(id));
    this.objects.set(id, object);
    return object;
  }

  /** Spares `readObject` from fetching a blob that is at hand, such as an unchanged file. It must never change. */
  offerBlob(content: Buffer): void {
    const id = this.offered.getOrInsertComputed(content, () =>
      hashObject(this.checkout.objectFormat, 'blob', content),
    );
    this.objects.set(id, { type: 'blob', content });
  }

  private async askForObject(id: ObjectId): Promise<GitObject> {
    const reply = await this.reader.request(`contents ${id}\n`, objectReplyLength);
    const start = reply.indexOf(10) + 1;
    const type = OBJECT_HEADER.exec(reply.toString('latin1', 0, start))?.[2] as ObjectType | undefined;
    if (!type)
      throw new CorruptError(
        `Git object ${id} is missing. Run "git fsck", or fetch it again with "squad sync".`,
      );
    // A copy, so that the cache does not hold on to the pipe's whole buffer.
    return { type, content: Buffer.from(reply.subarray(start, -1)) };
  }

  async writeObject(type: ObjectType, content: Buffer): Promise<ObjectId> {
    if (content.length > MAX_VALUE_BYTES)
      throw new RefusedError(`A value may hold at most ${MAX_VALUE_BYTES >> 20} MB.`);
    const id = this.offered.get(content) ?? hashObject(this.checkout.objectFormat, type, content);
    if (this.reachable.has(id)) return id;
    writeLooseObject(this.checkout.objectsDir, id, type, content);
    this.objects.set(id, { type, content: Buffer.from(content) });
    return id;
  }

  /** While `work` runs, these objects are not stored again. A ref must reach them, or `git gc` could drop them. */
  async relyingOn(ids: Iterable<ObjectId>, work: () => Promise<void>): Promise<void> {
    this.reachable = new Set(ids);
    await work().finally(() => this.reachable.clear());
  }

  updateRefs(updates: readonly RefUpdate[]): Promise<boolean> {
    // One at a time: a refused transaction ends the process, and would take the others with it.
    const result = this.refWrites.then(() => this.updateWhenUnlocked(updates));
    this.refWrites = Promise.allSettled([result]);
    return result;
  }

  private async updateWhenUnlocked(updates: readonly RefUpdate[]): Promise<boolean> {
    const none = '0'.repeat(this.idBytes * 2);
    const commands = updates.map(
      ({ name, before, after }) => `update ${name} ${after ?? none} ${before ?? none}\n`,
    );
    for (const deadline = Date.now() + REF_LOCK_WAIT_MS; ; await sleep(50)) {
      try {
        await this.refWriter.request(`start\n${commands.join('')}commit\n`, () => TRANSACTION_REPLY.length);
        return true;
      } catch (error) {
        const found = await Promise.all(updates.map(({ name }) => this.resolveRef(name)));
        if (updates.some(({ before }, index) => before !== found[index])) return false;
        const lockFile = /Unable to create '(.+\.lock)': File exists/.exec(messageOf(error))?.[1];
        if (!lockFile) throw error;
        if (Date.now() > deadline)
          throw new BusyError(`A running git holds ${lockFile}. Let it finish, then try again.`);
        removeIfAbandoned(path.resolve(this.checkout.root, lockFile), this.checkout);
      }
    }
  }

  async mergeBases(a: ObjectId, b: ObjectId): Promise<ObjectId[]> {
    const args = ['merge-base', '--all', a, b];
    const { status, stdout, stderr } = await this.try(args);
    if (status !== 0 && status !== 1) throw gitFailure(args, stderr);
    return stdout.toString().split('\n').slice(0, -1) as ObjectId[];
  }

  identity(): Promise<Identity> {
    return (this.knownIdentity ??= findIdentity(this.checkout));
  }

  close(): void {
    this.reader.close();
    this.refWriter.close();
  }
}

const OBJECT_HEADER = /^([0-9a-f]+) (blob|tree|commit|tag) (\d+)\n/;

function objectReplyLength(start: Buffer): number | undefined {
  const headerLength = start.indexOf(10) + 1;
  if (headerLength === 0) return undefined;
  const size = OBJECT_HEADER.exec(start.toString('latin1', 0, headerLength))?.[3];
  return size === undefined ? headerLength : headerLength + Number(size) + 1;
}

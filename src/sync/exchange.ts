import { setTimeout as sleep } from 'node:timers/promises';
import { trackingRef } from '../backends/backend-name.ts';
import { checkFetched } from '../backends/check-fetched.ts';
import { MARKER_KEY } from '../backends/marker.ts';
import { BusyError, listing, ProcessError } from '../errors.ts';
import { treeOf, writeCommit } from '../git/commit.ts';
import type { Remote } from '../git/remote.ts';
import type { ObjectId, RefName, Repository } from '../git/repository.ts';
import { findEntry, updateTree } from '../git/tree.ts';
import { contains, mergedTree } from './merge-base.ts';
import { mergeStateTrees, type TreeMerge } from './merge-state-trees.ts';
import { checkAdoptable, remoteWasRewritten } from './rewritten.ts';

const MAX_ATTEMPTS = 12;

/** A ref that is kept in step with the remote's. */
export interface SharedRef {
  name: RefName;
  /** State by default. */
  merge?: TreeMerge;
  /** Moves the local ref to the commit to publish in place of `ours`, and gives it. `theirs` publishes nothing. */
  prepare?(ours: ObjectId, theirs: ObjectId | undefined): Promise<ObjectId | undefined>;
}

export interface ExchangeOptions {
  /** What to do with a ref that the remote has deleted or rewritten. By default it is refused. */
  recovery?: 'republish' | 'adopt';
  /** Keeps local writers out during a merge, so that a busy clone cannot starve it. */
  exclusive?<T>(work: () => Promise<T>): Promise<T>;
  warn?(message: string): void;
}

/**
 * One sync with one remote: `fetch`, then `pull` and `push` refs. A tracking ref holds the remote's last tip
 * that was taken in. It moves together with the local ref, so a crash at any point leaves a state that the
 * next sync continues from.
 */
export class Exchange {
  /** The remote's refs, as last seen. */
  theirs: Map<RefName, ObjectId> = new Map();
  readonly pulled: Set<RefName> = new Set();
  readonly pushed: Set<RefName> = new Set();
  private readonly repository: Repository;
  private readonly remote: Remote;
  private readonly options: ExchangeOptions;

  constructor(repository: Repository, remote: Remote, options: ExchangeOptions = {}) {
    this.repository = repository;
    this.remote = remote;
    this.options = options;
  }

  async fetch(): Promise<void> {
    this.theirs = await this.remote.fetch();
  }

  /** Takes the fetched version of a ref into the local one. It uses no network. */
  async pull(ref: SharedRef): Promise<void> {
    const { repository, remote } = this;
    const { recovery, exclusive = (work) => work(), warn } = this.options;
    const tracking = trackingRef(remote.name, ref.name);
    const [theirs, known] = [this.theirs.get(ref.name), await repository.resolveRef(tracking)];
    const rewritten = known && !(await contains(repository, theirs, known));
    if (rewritten && !recovery) throw remoteWasRewritten(remote.name, ref.name, theirs);
    const local = await repository.resolveRef(ref.name);
    if (theirs === known && (!theirs || theirs === local)) return;
    if (theirs && theirs !== local) {
      const label = `${ref.name} from ${remote.name}`;
      const ignored = await checkFetched(repository, label, theirs, known ?? local);
      if (ignored.length > 0)
        warn?.(listing(`${label} has links or unsafe paths, which are ignored:`, ignored.slice(0, 10)));
    }

    await exclusive(async () => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const ours = await repository.resolveRef(ref.name);
        const after = await (ours && rewritten && recovery === 'adopt'
          ? this.adopted(ref, ours, theirs, known)
          : this.joined(ref, ours, theirs));
        const updates = [
          { name: ref.name, before: ours, after },
          { name: tracking, before: await repository.resolveRef(tracking), after: theirs },
        ].filter((update) => update.before !== update.after);
        if (updates.length > 0 && !(await repository.updateRefs(updates))) continue;
        if (after !== ours) this.pulled.add(ref.name);
        return;
      }
      throw new BusyError(`${ref.name} keeps moving. Run "squad sync" again.`);
    });
  }

  /** Publishes refs that have been pulled. Where another clone came first, merges and tries again. */
  async push(refs: readonly SharedRef[]): Promise<void> {
    const { repository, remote } = this;
    for (let attempt = 1; ; attempt++) {
      const tips = await this.tipsToPush(refs);
      if (tips.size === 0) return;
      const rejected = await remote.push(tips);
      for (const [name, tip] of tips) {
        if (rejected.has(name)) continue;
        const tracking = trackingRef(remote.name, name);
        await repository.updateRefs([
          { name: tracking, before: await repository.resolveRef(tracking), after: tip },
        ]);
        this.theirs.set(name, tip);
        this.pushed.add(name);
      }
      if (rejected.size === 0) return;

      const seen = this.theirs;
      await this.fetch();
      const raced = [...rejected].some(
        ([name, reason]) => seen.get(name) !== this.theirs.get(name) || reason.includes(".lock'"),
      );
      if (!raced || attempt === MAX_ATTEMPTS) {
        const [name, reason] = [...rejected][0]!;
        throw new ProcessError(`${remote.name} rejected ${name}: ${reason}`);
      }
      refs = refs.filter(({ name }) => rejected.has(name));
      if (attempt > 1) {
        // Clones that collide twice would otherwise stay in step.
        await sleep(Math.random() * 40 * attempt);
        await this.fetch();
      }
    }
  }

  private async tipsToPush(refs: readonly SharedRef[]): Promise<Map<RefName, ObjectId>> {
    const tips = new Map<RefName, ObjectId>();
    for (const ref of refs) {
      const { name, prepare } = ref;
      // Any retry fetches every ref anew. What is published must build on what was last seen.
      const takenIn = await this.repository.resolveRef(trackingRef(this.remote.name, name));
      if (takenIn !== this.theirs.get(name)) await this.pull(ref);
      const [ours, theirs] = [await this.repository.resolveRef(name), this.theirs.get(name)];
      const tip = ours && ours !== theirs && prepare ? await prepare(ours, theirs) : ours;
      if (tip && tip !== theirs) tips.set(name, tip);
    }
    return tips;
  }

  private async joined(
    { merge = mergeStateTrees }: SharedRef,
    ours: ObjectId | undefined,
    theirs: ObjectId | undefined,
  ): Promise<ObjectId | undefined> {
    if (!ours || !theirs || ours === theirs) return ours ?? theirs;
    const ancestors = await this.repository.mergeBases(ours, theirs);
    if (ancestors.includes(theirs)) return ours;
    if (ancestors.includes(ours)) return theirs;
    const tree = await mergedTree(this.repository, merge, ancestors, ours, theirs);
    const message = `Merge state from ${this.remote.name}`;
    return writeCommit(this.repository, { tree, parents: [ours, theirs], message });
  }

  /** The remote's version plus what this clone never shared. None of the old history is behind it. */
  private async adopted(
    { name, merge }: SharedRef,
    ours: ObjectId,
    theirs: ObjectId | undefined,
    known: ObjectId,
  ): Promise<ObjectId | undefined> {
    const { repository } = this;
    if (!theirs && !merge) {
      theirs = await this.emptyState(ours);
      this.options.warn?.(
        `${name} starts again from this clone's unshared writes. Until now it was ${ours}.`,
      );
    }
    const shared = await repository.mergeBases(ours, known);
    if (shared.includes(ours)) return theirs;
    const tree = await mergedTree(repository, merge ?? mergeStateTrees, shared, ours, theirs);
    const theirTree = await treeOf(repository, theirs);
    if (tree === theirTree) return theirs;
    await checkAdoptable(repository, await treeOf(repository, known), theirTree, tree);
    return writeCommit(repository, {
      tree,
      parents: theirs ? [theirs] : [],
      message: 'Keep unshared writes',
    });
  }

  /** A first commit that holds only the marker of `commit`. */
  private async emptyState(commit: ObjectId): Promise<ObjectId> {
    const { repository } = this;
    const marker = await findEntry(repository, await treeOf(repository, commit), MARKER_KEY);
    const tree = await updateTree(repository, undefined, [[MARKER_KEY, marker]]);
    return writeCommit(repository, { tree, parents: [], message: 'Start again' });
  }
}

/** A whole sync of one state ref. */
export async function syncRef(
  repository: Repository,
  remote: Remote,
  name: RefName,
  options?: ExchangeOptions,
): Promise<void> {
  const exchange = new Exchange(repository, remote, options);
  await exchange.fetch();
  await exchange.pull({ name });
  await exchange.push([{ name }]);
}

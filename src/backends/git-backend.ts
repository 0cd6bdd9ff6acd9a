import { BusyError } from '../errors.ts';
import { writeCommit } from '../git/commit.ts';
import { GitRepository } from '../git/git-repository.ts';
import { maintainNowAndThen } from '../git/maintenance.ts';
import type { ObjectId, ObjectStore, RefName, Repository } from '../git/repository.ts';
import { FILE_MODE, updateTree, type TreeEntry } from '../git/tree.ts';
import type { GitBackendName } from './backend-name.ts';
import { commitMessage } from './commit-message.ts';
import type { ChangeSet } from './overlay-snapshot.ts';
import { StateBackend, type WriteOptions } from './state-backend.ts';
import { TreeSnapshot } from './tree-snapshot.ts';

const MAX_ATTEMPTS = 200;

/** One file per key in the tree of one ref. The three git backends differ only in that ref. */
export class GitBackend extends StateBackend {
  readonly name: GitBackendName;
  readonly repository: Repository;
  readonly ref: RefName;

  constructor(name: GitBackendName, repository: Repository, ref: RefName) {
    super();
    this.name = name;
    this.repository = repository;
    this.ref = ref;
  }

  async snapshot(): Promise<TreeSnapshot> {
    const snapshot = await TreeSnapshot.at(this.repository, await this.repository.resolveRef(this.ref));
    await snapshot.marker();
    return snapshot;
  }

  /** The ref moves last and from its expected value, so a crash leaves only unreachable objects. */
  async commit(
    compute: (snapshot: TreeSnapshot) => Promise<ChangeSet>,
    options: WriteOptions,
  ): Promise<void> {
    const { repository, ref } = this;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const [snapshot] = await Promise.all([this.snapshot(), repository.identity()]);
      const changes = await compute(snapshot);
      if (changes.size === 0) return;
      const after = await writeCommit(repository, {
        tree: await writeChanges(repository, snapshot.tree, changes),
        parents: snapshot.commit ? [snapshot.commit] : [],
        message: commitMessage(options),
      });
      if (!(await repository.updateRefs([{ name: ref, before: snapshot.commit, after }]))) continue;
      const bytes = [...changes.values()].reduce((sum, content) => sum + (content?.length ?? 0), 0);
      if (repository instanceof GitRepository) await maintainNowAndThen(repository, bytes);
      return;
    }
    throw new BusyError(`${ref} keeps moving, and nothing was written. Try again.`);
  }
}

/** Stores `changes` on top of `tree` and gives the new tree. */
export async function writeChanges(
  objects: ObjectStore,
  tree: ObjectId | undefined,
  changes: ChangeSet,
): Promise<ObjectId> {
  const entries: [string, TreeEntry | undefined][] = [];
  for (const [key, content] of changes) {
    entries.push([key, content && { mode: FILE_MODE, id: await objects.writeObject('blob', content) }]);
  }
  return updateTree(objects, tree, entries);
}

import { writeChanges } from '../backends/git-backend.ts';
import { formatMarker, MARKER_KEY } from '../backends/marker.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { BusyError, ProcessError } from '../errors.ts';
import { readCommit, type Commit } from '../git/commit.ts';
import type { GitRepository } from '../git/git-repository.ts';
import { runWatchedGit, type NetworkOptions } from '../git/remote-process.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { updateTree } from '../git/tree.ts';

export interface Rewrite {
  sign: boolean;
  /** Keys that the copies leave out. */
  without: readonly string[];
  network: NetworkOptions;
}

/** Selects, for `git log`, the commits up to `tip` that no remote has. */
export function unpublishedRange(tip: ObjectId): string[] {
  return [tip, '--not', '--glob=refs/squad/remotes'];
}

/**
 * Replaces the commits of `ref` that no remote has with copies, and gives the copy of `tip`. The signer
 * runs while writers carry on; what they add meanwhile is moved on top, unsigned, for the next sync.
 */
export async function rewriteUnpublished(
  workspace: Workspace,
  ref: RefName,
  tip: ObjectId,
  { sign: signs, without, network }: Rewrite,
): Promise<ObjectId> {
  if (!signs && without.length === 0) return tip;
  const git = workspace.requireGit('Sync');
  const removals = without.map((key): [string, undefined] => [key, undefined]);
  const copies = new Map<string, ObjectId>();
  const copyAll = async (range: string[], sign: boolean): Promise<void> => {
    const listed = await git.run(['rev-list', '--topo-order', '--reverse', ...range, '--']);
    for (const id of listed.split('\n').filter(Boolean) as ObjectId[]) {
      const commit = await readCommit(git, id);
      const parents = commit.parents.map((parent) => copies.get(parent) ?? parent);
      const kept = removals.length > 0 ? await updateTree(git, commit.tree, removals) : commit.tree;
      if ((commit.signed || !sign) && kept === commit.tree && parents.join() === commit.parents.join())
        continue;
      const tree = await withCopiedMarker(git, kept, copies);
      copies.set(id, await commitTree(git, { ...commit, tree, parents }, sign, network));
    }
  };

  await copyAll(unpublishedRange(tip), signs);
  const copy = copies.get(tip);
  if (!copy) return tip;
  await workspace.exclusive(async () => {
    const before = await git.resolveRef(ref);
    if (before && before !== tip) await copyAll([before, '--not', tip], false);
    const after = before && copies.get(before);
    if (!after || !(await git.updateRefs([{ name: ref, before, after }])))
      throw new BusyError(`${ref} was changed by another program during the sync. Run "squad sync" again.`);
  });
  return copy;
}

/** A marker that names a replaced commit must name its copy, which is the one that other clones get. */
async function withCopiedMarker(
  git: GitRepository,
  tree: ObjectId,
  copies: Map<string, ObjectId>,
): Promise<ObjectId> {
  const marker = await new TreeSnapshot(git, tree).marker();
  if (!marker?.leftAt) return tree;
  const copyOf = (commit: string): string => copies.get(commit) ?? commit;
  const copied = { ...marker, leftAt: copyOf(marker.leftAt), carried: marker.carried?.map(copyOf) };
  return writeChanges(git, tree, new Map([[MARKER_KEY, formatMarker(copied)]]));
}

async function commitTree(
  git: GitRepository,
  commit: Commit,
  sign: boolean,
  network: NetworkOptions,
): Promise<ObjectId> {
  const { name, email } = await git.identity();
  const env = {
    GIT_AUTHOR_NAME: commit.author.name || name,
    GIT_AUTHOR_EMAIL: commit.author.email,
    GIT_AUTHOR_DATE: commit.date.toISOString(),
  };
  const args = [
    '-c',
    `user.name=${name}`,
    '-c',
    `user.email=${email}`,
    'commit-tree',
    sign ? '-S' : '--no-gpg-sign',
  ];
  args.push(...commit.parents.flatMap((parent) => ['-p', parent]), commit.tree);
  const { ok, stdout, said } = await runWatchedGit(git.checkout.root, args, network, {
    input: commit.message,
    env,
  });
  if (!ok) throw new ProcessError(`commit.gpgsign is on, and the state could not be signed: ${said}`);
  return stdout.trim() as ObjectId;
}

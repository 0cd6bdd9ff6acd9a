import { treeOf, writeCommit } from '../git/commit.ts';
import type { ObjectId, Repository } from '../git/repository.ts';
import type { TreeMerge } from './merge-state-trees.ts';

/**
 * The tree that two commits are merged from, given their best common ancestors. Several are merged into
 * one first: any single one lacks entries that both sides once had, and a deleted entry would return.
 */
async function baseTree(
  repository: Repository,
  merge: TreeMerge,
  ancestors: readonly ObjectId[],
): Promise<ObjectId | undefined> {
  const others = ancestors.toSorted();
  let combined = others.shift();
  for (const other of others) {
    const tree = await mergedTree(
      repository,
      merge,
      await repository.mergeBases(combined!, other),
      combined!,
      other,
    );
    combined = await writeCommit(repository, {
      tree,
      parents: [combined!, other],
      message: 'Virtual merge base',
    });
  }
  return treeOf(repository, combined);
}

export async function mergedTree(
  repository: Repository,
  merge: TreeMerge,
  ancestors: readonly ObjectId[],
  ours: ObjectId,
  theirs: ObjectId | undefined,
): Promise<ObjectId> {
  const base = await baseTree(repository, merge, ancestors);
  return merge(repository, [base, await treeOf(repository, ours), await treeOf(repository, theirs)]);
}

/** Whether `tip` is `commit` or comes after it. */
export async function contains(
  repository: Repository,
  tip: ObjectId | undefined,
  commit: ObjectId,
): Promise<boolean> {
  return tip === commit || (tip !== undefined && (await repository.mergeBases(tip, commit)).includes(commit));
}

import { classOf, leavesUpstreamBranch } from '../backends/ownership.ts';
import { MARKER_KEY } from '../backends/marker.ts';
import type { Workspace } from '../backends/workspace.ts';
import { listing, RefusedError } from '../errors.ts';
import { treeOf } from '../git/commit.ts';
import { diffTrees } from '../git/diff-trees.ts';
import { fileHistory } from '../git/file-history.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId } from '../git/repository.ts';
import { findEntry } from '../git/tree.ts';
import { lastShared } from './last-shared.ts';
import { unpublishedRange } from './rewrite-unpublished.ts';

/**
 * Upstream Squad keeps sessions and casting on its branch, and `squad upgrade` moves them off. A sync before
 * that would publish them, and bring a teammate's marker, after which an upgrade no longer looks.
 */
export async function refuseBeforeTakeover(workspace: Workspace, remote: string): Promise<void> {
  const { ref, snapshot } = await workspace.authority();
  if (!ref || (await snapshot.readKey(MARKER_KEY))) return;
  const git = workspace.requireGit('Sync');
  const [shared, local] = [await lastShared(git, remote, ref), await git.resolveRef(ref)];
  const misplaced = (await diffTrees(git, await treeOf(git, shared), await treeOf(git, local)))
    .filter(({ path, after }) => after && leavesUpstreamBranch(path))
    .map(({ path }) => path);
  if (misplaced.length === 0) return;
  throw new RefusedError(
    `${listing(`Upstream Squad left unshared files on ${ref} that are not memory:`, misplaced.slice(0, 10))}\n` +
      'Run "squad upgrade", which moves them to the work tree, and sync again. If a teammate has upgraded, run "git pull" first.',
  );
}

/** The private keys that are gone from `tip`, but that its unpublished commits would still carry out. */
export async function privateKeysBehind(git: GitRepository, tip: ObjectId): Promise<string[]> {
  const written = (await fileHistory(git, unpublishedRange(tip), '.')).filter(({ after }) => after);
  const tree = await treeOf(git, tip);
  const behind: string[] = [];
  for (const key of new Set(written.map(({ path }) => path)))
    if (classOf(key) === 'private' && !(await findEntry(git, tree, key))) behind.push(key);
  return behind;
}

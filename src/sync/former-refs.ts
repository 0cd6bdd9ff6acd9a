import type { Authority } from '../backends/authority.ts';
import { stateRef } from '../backends/backend-name.ts';
import { unsafeName, type Key } from '../backends/key.ts';
import { formatMarker, MARKER_KEY } from '../backends/marker.ts';
import { placeOf } from '../backends/ownership.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { treeOf } from '../git/commit.ts';
import { diffTrees } from '../git/diff-trees.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { change } from '../transaction/change.ts';
import { openHome } from '../transaction/memory-home.ts';
import { conflictRecords } from './conflicts.ts';
import { mergeValue, readVersions } from './merge-state-trees.ts';
import { slugOf } from './sync-status.ts';

/** The state refs in this clone that held the team's memory before it moved. */
export async function formerRefs(workspace: Workspace, authority: Authority): Promise<RefName[]> {
  const { git, customBackend } = workspace;
  if (!git || customBackend || (!authority.ref && authority.generation === 0)) return [];
  const slug = slugOf(workspace);
  // Without a slug, the refs are those of the team at the top of the repository.
  if (workspace.teamPath && !slug) return [];
  const found: RefName[] = [];
  for (const ref of [stateRef('orphan', slug), stateRef('git-notes', slug)]) {
    if (ref === authority.ref) continue;
    if (await (await TreeSnapshot.at(git, await git.resolveRef(ref))).marker()) found.push(ref);
  }
  return found;
}

/**
 * Merges what reached `ref` after the team left it into the present backend, and moves the marker's `leftAt`
 * forward so that no clone carries it again. Until the marker of the move arrives, the base is `shared`, the
 * last commit that the remote had from this clone. Gives the keys that were carried.
 */
export function carryForward(
  workspace: Workspace,
  ref: RefName,
  shared: ObjectId | undefined,
): Promise<string[]> {
  const git = workspace.requireGit('Sync');
  const options = {
    message: `Carry over later writes to ${ref}`,
    undoable: false,
    allowSecret: true,
  } as const;
  return change(workspace, options, async (draft) => {
    const { authority } = draft;
    const former = await TreeSnapshot.at(git, await git.resolveRef(ref));
    const marker = await former.marker();
    if (!marker || ref === authority.ref || marker.generation > authority.generation) return [];
    const base = marker.leftAt ? await git.resolve(`${marker.leftAt}^{commit}`) : shared;
    if (!base) return [];

    const home = await openHome(draft, authority.ref);
    const carried: string[] = [];
    for (const { path, before, after } of await diffTrees(git, await treeOf(git, base), former.tree)) {
      if (!isCarried(path, authority)) continue;
      const [old, theirs] = await readVersions(git, [before, after, undefined]);
      const { content, conflicts } = mergeValue(path, old, await home.snapshot.readKey(path), theirs);
      home.set(path, content);
      for (const [key, record] of conflictRecords(path, conflicts)) home.set(key, record);
      carried.push(path);
    }
    if (carried.length > 0 && marker.leftAt)
      (await draft.store(ref)).set(MARKER_KEY, formatMarker({ ...marker, leftAt: former.commit }));
    return carried;
  });
}

/** The old ref is anyone's to write, so it cannot reach the team's definition or git's own files. */
function isCarried(path: string, { shareLogs }: Authority): path is Key {
  return (
    placeOf(path, shareLogs) === 'backend' &&
    !path.split('/').some((name) => unsafeName(name) || /^\.git/i.test(name))
  );
}

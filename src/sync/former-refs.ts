import { slugOf, type Authority } from '../backends/authority.ts';
import { stateRef } from '../backends/backend-name.ts';
import { unsafeName, type Key } from '../backends/key.ts';
import { formatMarker, MARKER_KEY } from '../backends/marker.ts';
import { placeOf } from '../backends/ownership.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { sameBytes } from '../text.ts';
import { change } from '../transaction/change.ts';
import { setMerged } from '../transaction/hand-over.ts';
import { LeftState } from '../transaction/left-state.ts';
import { openHome } from '../transaction/memory-home.ts';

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
 * Merges what reached `ref` after the team left it into the present backend, and notes that in the
 * marker so that no clone carries it again. Until the marker of the move arrives, the base is `shared`, the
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
    const left = await LeftState.of(git, marker.leftAt ? marker : { leftAt: shared });
    if (!left) return [];

    const home = await openHome(draft, authority.ref);
    const carried: string[] = [];
    for (const key of await left.changedIn(former.tree)) {
      if (!isCarried(key, authority)) continue;
      const [base, theirs] = [await left.readCarried(key), await former.readKey(key)];
      if (sameBytes(base, theirs)) continue;
      setMerged(draft, home, key, [base, await home.snapshot.readKey(key), theirs]);
      carried.push(key);
    }
    if (carried.length > 0 && marker.leftAt)
      (await draft.store(ref)).set(MARKER_KEY, formatMarker({ ...marker, carried: [former.commit!] }));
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

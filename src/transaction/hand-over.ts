import { trackingRef } from '../backends/backend-name.ts';
import type { Key } from '../backends/key.ts';
import { formatMarker, MARKER_KEY, parseMarker, type Marker } from '../backends/marker.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { mergeContent } from '../merge/merge-content.ts';
import type { Draft } from './draft.ts';
import { openHome, readMemory, refOf, type OpenHome } from './memory-home.ts';
import type { Home } from './plan.ts';

export async function markerOf(draft: Draft, ref: RefName | undefined): Promise<Marker | undefined> {
  const bytes = ref && (await (await draft.store(ref)).readKey(MARKER_KEY));
  return bytes && parseMarker(bytes);
}

/** The copy of `ref` that was last fetched or pushed, if any. */
export async function knownRemoteCopy(draft: Draft, ref: RefName): Promise<ObjectId | undefined> {
  const remote = (await draft.gitConfig()).get('squad.remote') ?? 'origin';
  return (
    (await draft.ref(trackingRef(remote, ref))) ??
    (await draft.ref(ref.replace(/^refs\/(heads\/)?/, `refs/remotes/${remote}/`) as RefName))
  );
}

/** Merges `memory` into a home. If the team once left that home, what it held then is the merge base. */
export async function mergeInto(
  draft: Draft,
  ref: RefName | undefined,
  memory: ReadonlyMap<Key, Buffer>,
  shareLogs: boolean,
): Promise<void> {
  const target = await openHome(draft, ref);
  const leftAt = (await markerOf(draft, ref))?.leftAt as ObjectId | undefined;
  const base = leftAt
    ? await readMemory(await TreeSnapshot.at(draft.workspace.requireGit('This'), leftAt), shareLogs)
    : new Map<Key, Buffer>();
  const keys = [...new Set([...memory.keys(), ...base.keys()])];
  const held = await Promise.all(keys.map((key) => target.snapshot.readKey(key)));
  keys.forEach((key, index) => setMerged(draft, target, key, [base.get(key), held[index], memory.get(key)]));
}

/** Stores a three-way merge. Where one file cannot hold both versions, the other goes beside it. */
export function setMerged(
  draft: Draft,
  target: OpenHome,
  key: Key,
  [base, ours, theirs]: (Buffer | undefined)[],
): void {
  const { content, conflicts } = mergeContent(key, base, ours, theirs);
  target.set(key, content);
  const displaced = conflicts.find((conflict) => conflict.displaced)?.displaced;
  const aside = `archive/displaced/${Date.now()}/${key}` as Key;
  if (displaced) target.set(aside, displaced);
  if (conflicts.length > 0)
    draft.workspace.caller.warn(
      `${key} had two versions. Both are kept${displaced ? `, one as ${aside}` : ''}.`,
    );
}

/** Has both homes' markers say that memory is now in `to`. A ref that is left records its last commit. */
export async function markHandOver(draft: Draft, from: Home, to: Home, generation: number): Promise<void> {
  const marker = { backend: to.backend, generation, shareLogs: to.shareLogs };
  const [left, entered] = [refOf(from), refOf(to)];
  if (left && left !== entered)
    (await draft.store(left)).set(MARKER_KEY, formatMarker({ ...marker, leftAt: await draft.ref(left) }));
  if (entered) (await draft.store(entered)).set(MARKER_KEY, formatMarker(marker));
}

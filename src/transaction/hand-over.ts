import { trackingRef } from '../backends/backend-name.ts';
import type { Key } from '../backends/key.ts';
import { formatMarker, MARKER_KEY, parseMarker, type Marker } from '../backends/marker.ts';
import { stateRemoteName, usersTrackingRef } from '../backends/state-remotes.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { mergeContent } from '../merge/merge-content.ts';
import { conflictRecords } from './conflict-records.ts';
import type { Draft } from './draft.ts';
import { openHome, refOf, type OpenHome } from './memory-home.ts';
import type { Home } from './plan.ts';
import { returnBase } from './return-base.ts';

export async function markerOf(draft: Draft, ref: RefName | undefined): Promise<Marker | undefined> {
  const bytes = ref && (await (await draft.store(ref)).readKey(MARKER_KEY));
  return bytes && parseMarker(bytes);
}

/** The copy of `ref` that was last fetched or pushed, if any. */
export async function knownRemoteCopy(draft: Draft, ref: RefName): Promise<ObjectId | undefined> {
  const remote = stateRemoteName(await draft.gitConfig());
  const users = usersTrackingRef(remote, ref);
  return (await draft.ref(trackingRef(remote, ref))) ?? (users && draft.ref(users));
}

/** Merges `memory` into a home. If the team once left that home, what it held then is the merge base. */
export async function mergeInto(
  draft: Draft,
  ref: RefName | undefined,
  memory: ReadonlyMap<Key, Buffer>,
  shareLogs: boolean,
): Promise<void> {
  const target = await openHome(draft, ref);
  const base = await returnBase(draft, await markerOf(draft, ref), shareLogs);
  const keys = [...new Set([...memory.keys(), ...base.keys()])];
  const held = await Promise.all(keys.map((key) => target.snapshot.readKey(key)));
  keys.forEach((key, index) => setMerged(draft, target, key, [base.get(key), held[index], memory.get(key)]));
}

/** Stores a three-way merge. Conflicts are recorded as a sync records them. */
export function setMerged(
  draft: Draft,
  target: OpenHome,
  key: Key,
  [base, ours, theirs]: (Buffer | undefined)[],
): void {
  const { content, conflicts } = mergeContent(key, base, ours, theirs);
  target.set(key, content);
  for (const [name, record] of conflictRecords(key, conflicts)) target.set(name, record);
  if (conflicts.length > 0)
    draft.workspace.caller.warn(`${key} had two versions. Both are kept; see "squad conflicts".`);
}

/** Has both homes' markers say that memory is now in `to`. A ref that is left records its last commit. */
export async function markHandOver(draft: Draft, from: Home, to: Home, generation: number): Promise<void> {
  const marker = { backend: to.backend, generation, shareLogs: to.shareLogs };
  const [left, entered] = [refOf(from), refOf(to)];
  if (left && left !== entered)
    (await draft.store(left)).set(MARKER_KEY, formatMarker({ ...marker, leftAt: await draft.ref(left) }));
  if (entered) (await draft.store(entered)).set(MARKER_KEY, formatMarker(marker));
}

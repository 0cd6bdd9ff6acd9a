import type { Snapshot, StoredFile } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { MemoryIndex, type Placement } from './memory-index.ts';
import { SegmentStore } from './segment-store.ts';
import { buildSegment, sizeOfFile, type Segment } from './segment.ts';
import { listSources, type Source } from './sources.ts';

interface Cache {
  store: SegmentStore;
  index?: MemoryIndex;
  /** Updates take turns, so that parallel calls do not each build the same segment. */
  updated: Promise<unknown>;
}

const caches = new WeakMap<Workspace, Cache>();

/** The index of the team as it is now. Every file's version is checked on every call, so it is never stale. */
export async function openIndex(
  workspace: Workspace,
  snapshot: Snapshot,
  files?: StoredFile[],
): Promise<MemoryIndex> {
  const sources = await listSources(workspace, snapshot, files ?? (await snapshot.files()));
  const cache = caches.get(workspace) ?? { store: new SegmentStore(workspace), updated: Promise.resolve() };
  caches.set(workspace, cache);
  const update = cache.updated.then(async () => {
    if (!cache.index?.covers(sources))
      cache.index = new MemoryIndex(sources, await place(workspace, cache.store, sources));
    return cache.index;
  });
  cache.updated = Promise.allSettled([update]);
  return update;
}

/** Finds each source in a segment. Changed files go into a new one, so a small write costs a small update. */
async function place(workspace: Workspace, store: SegmentStore, sources: Source[]): Promise<Placement[]> {
  const positions = new Map<string, number>();
  sources.forEach(({ stamp }, position) => positions.set(stamp, position));
  const placements = sources.map((): Placement | undefined => undefined);
  const liveBytes = new Map<Segment, number>();
  const claim = (segment: Segment): void =>
    segment.stamps.forEach((stamp, file) => {
      const position = positions.get(stamp);
      if (position === undefined || placements[position]) return;
      placements[position] = { segment, file };
      liveBytes.set(segment, (liveBytes.get(segment) ?? 0) + sizeOfFile(segment, file));
    });
  const build = async (): Promise<Segment | undefined> => {
    const missing = sources.filter((_, position) => !placements[position]);
    if (missing.length > 100) workspace.caller.progress('Indexing memory');
    return missing.length > 0 ? buildSegment(missing) : undefined;
  };

  const stored = store.load().sort((a, b) => b.records.length - a.records.length);
  stored.forEach(claim);
  let fresh = await build();
  const retired = new Set(segmentsToRetire(stored, liveBytes, fresh));
  if ([...retired].some((segment) => liveBytes.has(segment))) {
    placements.forEach((placement, position) => {
      if (placement && retired.has(placement.segment)) placements[position] = undefined;
    });
    fresh = await build();
  }
  if (fresh) {
    claim(fresh);
    store.add(fresh);
  }
  for (const segment of retired) store.remove(segment);
  return placements as Placement[];
}

const MAX_SEGMENTS = 8;

/** Those that are mostly out of date and, once there are many, the small ones, which are then built again as one. */
function segmentsToRetire(
  largestFirst: Segment[],
  liveBytes: Map<Segment, number>,
  fresh: Segment | undefined,
): Segment[] {
  const isOutdated = (segment: Segment): boolean =>
    (liveBytes.get(segment) ?? -1) < segment.records.length / 2;
  const retired = largestFirst.filter(isOutdated);
  const kept = largestFirst.filter((segment) => !isOutdated(segment));
  if (!fresh || kept.length < MAX_SEGMENTS) return retired;
  let merged = fresh.records.length;
  while (kept.length >= MAX_SEGMENTS - 1 || (kept.length > 0 && kept.at(-1)!.records.length <= 2 * merged)) {
    merged += kept.at(-1)!.records.length;
    retired.push(kept.pop()!);
  }
  return retired;
}

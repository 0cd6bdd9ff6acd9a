import type { Workspace } from '../../backends/workspace.ts';
import type { Placement } from './memory-index.ts';
import type { SegmentStore } from './segment-store.ts';
import { buildSegment, sizeOf, type BuiltSegment, type Segment } from './segment.ts';
import type { Source } from './sources.ts';

/** Finds each source in a segment. Changed files go into a new one, so a small write costs a small update. */
export async function placeSources(
  workspace: Workspace,
  store: SegmentStore,
  sources: Source[],
): Promise<Placement[]> {
  const positions = new Map<string, number>();
  sources.forEach(({ stamp }, position) => positions.set(stamp, position));
  const placements = sources.map((): Placement | undefined => undefined);
  const liveBytes = new Map<Segment, number>();
  const claim = (segment: Segment): void =>
    segment.stamps.forEach((stamp, file) => {
      const position = positions.get(stamp);
      if (position === undefined || placements[position]) return;
      placements[position] = { segment, file };
      liveBytes.set(segment, (liveBytes.get(segment) ?? 0) + sizeOf(segment, file, file + 1));
    });
  const build = async (): Promise<BuiltSegment | undefined> => {
    const missing = sources.filter((_, position) => !placements[position]);
    if (missing.length > 100) workspace.caller.progress('Indexing memory');
    return missing.length > 0 ? buildSegment(missing) : undefined;
  };

  const stored = store.load().sort((a, b) => sizeOf(b) - sizeOf(a));
  stored.forEach(claim);
  let fresh = await build();
  const retired = new Set(segmentsToRetire(stored, liveBytes, fresh));
  if (!retired.isDisjointFrom(liveBytes)) {
    placements.forEach((placement, position) => {
      if (placement && retired.has(placement.segment)) placements[position] = undefined;
    });
    fresh = await build();
  }
  if (fresh) {
    claim(fresh);
    store.add(fresh);
  }
  for (const segment of stored) {
    if (retired.has(segment)) store.remove(segment);
    else store.erase(segment, (stamp) => !positions.has(stamp));
  }
  return placements as Placement[];
}

const MAX_SEGMENTS = 8;

/** Those that are mostly out of date and, once there are many, the small ones, which are then built again as one. */
function segmentsToRetire(
  largestFirst: Segment[],
  liveBytes: Map<Segment, number>,
  fresh: Segment | undefined,
): Segment[] {
  const isOutdated = (segment: Segment): boolean => (liveBytes.get(segment) ?? -1) < sizeOf(segment) / 2;
  const retired = largestFirst.filter(isOutdated);
  const kept = largestFirst.filter((segment) => !isOutdated(segment));
  if (!fresh || kept.length < MAX_SEGMENTS) return retired;
  let merged = sizeOf(fresh);
  while (kept.length >= MAX_SEGMENTS - 1 || (kept.length > 0 && sizeOf(kept.at(-1)!) <= 2 * merged)) {
    merged += sizeOf(kept.at(-1)!);
    retired.push(kept.pop()!);
  }
  return retired;
}

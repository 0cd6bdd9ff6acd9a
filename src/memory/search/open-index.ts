import type { Snapshot, StoredFile } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { isLogKind } from '../memory-kinds.ts';
import { MemoryIndex, type Placement } from './memory-index.ts';
import { placeSources } from './place-sources.ts';
import { LostSegmentError } from './segment-file.ts';
import { SegmentStore } from './segment-store.ts';
import type { Segment } from './segment.ts';
import { listSources, type Source } from './sources.ts';

/** Logs are most of a team's files, and a briefing needs none, so they have segments of their own. */
type Part = 'memory' | 'logs';

interface Placed {
  sources: Source[];
  placements: Placement[];
}

class Cache {
  /** Calls take turns, so that parallel ones do not each build the same segment. */
  turn: Promise<unknown> = Promise.resolve();
  private readonly workspace: Workspace;
  private readonly stores: Record<Part, SegmentStore>;
  private placed: Partial<Record<Part, Placed>> = {};
  /** By the number of parts. */
  private readonly indexes = new Map<number, MemoryIndex>();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.stores = {
      memory: new SegmentStore(workspace, 'memory-'),
      logs: new SegmentStore(workspace, 'logs-'),
    };
  }

  async indexOf(sources: Source[], parts: Part[]): Promise<MemoryIndex> {
    for (const part of parts) {
      const own = sources.filter(({ kind }) => isLogKind(kind) === (part === 'logs'));
      const known = this.placed[part]?.sources;
      if (known?.length === own.length && own.every(({ stamp }, at) => stamp === known[at]!.stamp)) continue;
      this.placed[part] = {
        sources: own,
        placements: await placeSources(this.workspace, this.stores[part], own),
      };
      this.indexes.clear();
    }
    const placed = parts.map((part) => this.placed[part]!);
    return this.indexes.getOrInsertComputed(
      parts.length,
      () =>
        new MemoryIndex(
          placed.flatMap((part) => part.sources),
          placed.flatMap((part) => part.placements),
        ),
    );
  }

  discard(segment: Segment): void {
    for (const store of Object.values(this.stores)) store.discard(segment);
    this.placed = {};
  }
}

const caches = new WeakMap<Workspace, Cache>();

/**
 * Calls `use` with the index of the team as it is now. Every file's version is checked on every call, so it is never
 * stale. If part of the cache vanishes meanwhile, that part is built again and `use` is called again.
 */
export async function withIndex<T>(
  workspace: Workspace,
  { snapshot, files, withLogs = true }: { snapshot: Snapshot; files: StoredFile[]; withLogs?: boolean },
  use: (index: MemoryIndex) => T,
): Promise<T> {
  const sources = await listSources(workspace, snapshot, files);
  const cache = caches.getOrInsertComputed(workspace, () => new Cache(workspace));
  const result = cache.turn.then(async () => {
    for (;;) {
      const index = await cache.indexOf(sources, withLogs ? ['memory', 'logs'] : ['memory']);
      try {
        return use(index);
      } catch (error) {
        if (!(error instanceof LostSegmentError)) throw error;
        cache.discard(error.segment);
      }
    }
  });
  cache.turn = Promise.allSettled([result]);
  return result;
}

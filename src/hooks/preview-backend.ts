import type { Authority } from '../backends/authority.ts';
import { OverlaySnapshot, type ChangeSet } from '../backends/overlay-snapshot.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import { StateBackend } from '../backends/state-backend.ts';
import type { StateEdit } from '../transaction/plan.ts';

/** Stands in for the authority's backend in a dry run: writes are checked, and kept in memory. */
export class PreviewBackend extends StateBackend {
  readonly name: string;
  private readonly ref: Authority['ref'];
  private readonly overlay: OverlaySnapshot;

  constructor({ backend, ref, snapshot }: Authority) {
    super();
    this.name = backend.name;
    this.ref = ref;
    this.overlay = new OverlaySnapshot(snapshot);
  }

  async snapshot(): Promise<Snapshot> {
    return this.overlay;
  }

  async commit(compute: (snapshot: Snapshot) => Promise<ChangeSet>): Promise<void> {
    for (const [key, content] of await compute(this.overlay)) this.overlay.set(key, content);
  }

  edits(): Promise<StateEdit[]> {
    const { ref, overlay } = this;
    return Promise.all(
      Array.from(overlay.changes, async ([key, after]) => ({
        ref,
        key,
        before: await overlay.base.readKey(key),
        after,
      })),
    );
  }
}

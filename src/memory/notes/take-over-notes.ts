import { agentsMayWrite } from '../../backends/ownership.ts';
import { planLocalMirrorTakeover } from '../../sync/upstream-notes.ts';
import type { Draft } from '../../transaction/draft.ts';

/**
 * Takes in the keys that only upstream's `refs/notes/squad` holds, and renames that ref so that per-agent
 * refs can exist. Gives those keys. The remote's copy is taken over by the first sync.
 */
export function planUpstreamNotesTakeover(draft: Draft): Promise<string[]> {
  return planLocalMirrorTakeover(draft, agentsMayWrite);
}

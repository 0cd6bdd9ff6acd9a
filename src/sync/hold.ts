import * as path from 'node:path';
import type { Workspace } from '../backends/workspace.ts';
import type { Draft } from '../transaction/draft.ts';

/** A file of this clone's that belongs to one team. */
export function teamControlFile({ controlDir, teamPath }: Workspace, name: string): string {
  return path.join(controlDir, teamPath ? `${name}-${encodeURIComponent(teamPath)}` : name);
}

export function holdFile(workspace: Workspace): string {
  return teamControlFile(workspace, 'sync-hold');
}

/** Hooks publish nothing from this clone until someone runs `squad sync`. They still take in what others wrote. */
export function planSyncHold(draft: Draft): void {
  if (draft.workspace.git) draft.files.write(holdFile(draft.workspace), 'Held until "squad sync" is run.\n');
}

import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../../backends/workspace.ts';
import { childrenOf, statOf } from '../../files.ts';
import { eraseDocuments, openSegment } from './segment-file.ts';
import { attempt, indexFolder } from './segment-store.ts';
import { keyOfStamp } from './sources.ts';

/** Deletes the index, so that nothing of a scrubbed or purged text stays in it. */
export function dropSearchIndex(workspace: Workspace): void {
  for (const folder of indexFolders(workspace)) fs.rmSync(folder, { recursive: true, force: true });
}

/** Erases what the index holds of these keys now. After other changes, the next query does it. */
export function eraseFromIndex(workspace: Workspace, keys: string[]): void {
  for (const folder of indexFolders(workspace)) {
    for (const { name } of childrenOf(folder)) {
      const file = path.join(folder, name);
      attempt(() => {
        const segment = openSegment(file);
        if (segment) eraseDocuments(file, segment, (stamp) => keys.includes(keyOfStamp(stamp)));
        else fs.rmSync(file);
      });
    }
  }
}

/** The index of every work tree, since they can share their memory. */
function indexFolders({ git, teamPath, caller }: Workspace): string[] {
  if (!git || caller.dryRun) return [];
  const { commonDir } = git.checkout;
  const linked = path.join(commonDir, 'worktrees');
  return [commonDir, ...childrenOf(linked).map(({ name }) => path.join(linked, name))]
    .map((gitDir) => indexFolder(gitDir, teamPath))
    .filter((folder) => statOf(folder)?.isDirectory());
}

import { hash } from 'node:crypto';
import type { Workspace } from '../../backends/workspace.ts';
import { readIfPresent, replaceFile } from '../../files.ts';
import { defineOperation } from '../../operation.ts';
import { teamControlFile } from '../../sync/hold.ts';
import { notesPrefixOf } from '../../sync/sync-status.ts';
import { sync, type SyncResult } from '../../sync/sync.ts';
import { dropSearchIndex } from '../search/forget.ts';
import type { Note } from './note.ts';

/** What `squad sync` and the hooks run: a sync, and on two-layer the promotion of notes whose work has landed. */
export const syncAndPromote = defineOperation(
  sync.input,
  async (workspace, input): Promise<SyncResult & { promoted: Note[] }> => {
    // After the fetch, so that a teammate's promotion is seen. Promotion needs no remote, so also after a failure.
    const first = await sync(workspace, input)
      .catch(async (error: unknown) => {
        await Promise.allSettled([promoteIfDue(workspace)]);
        throw error;
      })
      .finally(() => input.recovery === 'adopt' && dropSearchIndex(workspace));
    const { promoted = [], archived = [] } = (await promoteIfDue(workspace)) ?? {};
    if (promoted.length + archived.length === 0 || input.direction === 'pull') return { ...first, promoted };
    const second = await sync(workspace, { ...input, recovery: undefined });
    const both = (list: 'pulled' | 'pushed'): SyncResult['pulled'] => [
      ...new Set([...first[list], ...second[list]]),
    ];
    return { ...second, pulled: both('pulled'), pushed: both('pushed'), carried: first.carried, promoted };
  },
);

/** Comparing patches is the slow part, so it is skipped while neither the notes nor a code branch has moved. */
async function promoteIfDue(
  workspace: Workspace,
): Promise<{ promoted: Note[]; archived: Note[] } | undefined> {
  const { git } = workspace;
  if (!git || (await workspace.authority()).backend.name !== 'two-layer') return undefined;
  const prefix = notesPrefixOf(workspace);
  const refs = [...(await git.listRefs(prefix, 'refs/heads', 'refs/remotes'))].filter(
    ([ref]) => !ref.includes('/squad-state'),
  );
  if (!refs.some(([ref]) => ref.startsWith(prefix))) return undefined;
  const stamp = hash('sha1', refs.join());
  const file = teamControlFile(workspace, 'notes-checked');
  if (readIfPresent(file)?.toString() === stamp) return undefined;
  const { promoteNotes } = await import('./promote-notes.ts');
  const promotion = await promoteNotes(workspace, { automatic: true });
  replaceFile(file, stamp);
  return promotion;
}

import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Authority } from '../backends/authority.ts';
import { parseConfig } from '../backends/config.ts';
import type { Workspace } from '../backends/workspace.ts';
import { CorruptError } from '../errors.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { holdFile } from './hold.ts';

/** Why a background sync publishes nothing. */
export type Withheld = 'unpublished' | 'held' | 'ci';

export interface PublicationQuery {
  authority: Authority;
  remote: string;
  /** The remote's copy of the state ref. */
  theirs: ObjectId | undefined;
  /** The user's own push of the state ref arrived, or was rejected because the remote was ahead. */
  userPushed: boolean;
}

/** Hooks act for the user only where the user has already chosen to share. */
export async function withheldInBackground(
  workspace: Workspace,
  query: PublicationQuery,
): Promise<Withheld | undefined> {
  const { authority, theirs, userPushed } = query;
  if (userPushed) return undefined;
  if (process.env.CI) return 'ci';
  if (fs.existsSync(holdFile(workspace))) return 'held';
  if (theirs || !authority.ref) return undefined;
  const migratedHere = fs.existsSync(migratedFile(workspace, authority.ref));
  return migratedHere && (await configHasArrived(workspace, query)) ? undefined : 'unpublished';
}

/** Written by the move to a git backend. */
export function migratedFile({ controlDir }: Workspace, ref: RefName): string {
  return path.join(controlDir, `migrated-${path.posix.basename(ref)}`);
}

/** Git moves a remote-tracking branch only after a real push, so a dry run or a rejected one does not count. */
async function configHasArrived(
  workspace: Workspace,
  { authority, remote }: PublicationQuery,
): Promise<boolean> {
  const git = workspace.requireGit('Sync');
  const file = path.posix.join(workspace.teamPath, workspace.folderName, 'config.json');
  const tips = [...(await git.listRefs(`refs/remotes/${remote}/`)).values()];
  for (const blob of new Set(await Promise.all(tips.map((tip) => git.resolve(`${tip}:${file}`))))) {
    try {
      const { stateBackend, stateGeneration = 0 } = parseConfig(
        file,
        blob && (await git.readObject(blob)).content,
      );
      if (stateBackend === authority.backend.name && stateGeneration === authority.generation) return true;
    } catch (error) {
      // A broken config on someone's branch is not the one that we wrote.
      if (!(error instanceof CorruptError)) throw error;
    }
  }
  return false;
}

import * as path from 'node:path';
import { readInUse } from '../backends/authority.ts';
import { stateRef } from '../backends/backend-name.ts';
import { teamFolderIn } from '../backends/locate-team.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { childrenOf } from '../files.ts';
import type { Checkout } from '../git/find-checkout.ts';

/** The folders, from the top of the work tree, of the teams that this clone has used on a git backend. */
function teamsInUse(controlDir: string): string[] {
  return childrenOf(controlDir)
    .filter(({ name }) => /^in-use(-|$)/.test(name))
    .map(({ name }) => decodeURIComponent(name.slice('in-use-'.length)));
}

/** Where each is now. This work tree may be on a branch without the team, such as the state branch. */
export function rootsOfTeamsInUse({ root, mainRoot, commonDir }: Checkout): string[] {
  return teamsInUse(path.join(commonDir, 'squad')).flatMap(
    (teamPath) => [root, mainRoot].map((top) => path.join(top, teamPath)).find(teamFolderIn) ?? [],
  );
}

export async function anotherTeamIsOnGit({ git, controlDir, teamPath }: Workspace): Promise<boolean> {
  for (const other of teamsInUse(controlDir)) {
    const inUse = other !== teamPath && readInUse(controlDir, other);
    if (!git || !inUse) continue;
    const state = await TreeSnapshot.at(git, await git.resolveRef(stateRef(inUse.name, inUse.slug)));
    if ((await state.marker())?.backend !== 'local') return true;
  }
  return false;
}

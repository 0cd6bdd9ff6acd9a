import * as z from 'zod/mini';
import { listStrays } from '../backends/strays.ts';
import { TeamRoutes } from '../backends/team-routes.ts';
import { napIsDue } from '../memory/nap-due.ts';
import { readWaiting, type Waiting } from '../memory/waiting.ts';
import { defineOperation } from '../operation.ts';
import { readConflicts, type OpenConflict } from '../sync/conflicts.ts';
import { syncStatus, type SyncStatus } from '../sync/sync-status.ts';
import { readRoster } from '../team/roster.ts';

export interface Status {
  /** The team's folder. */
  dir: string;
  /** The folder of the team that this project is linked to. */
  linkedTo: string | undefined;
  members: { name: string; role: string }[];
  backend: string;
  ref: string | undefined;
  sync: SyncStatus | undefined;
  strays: string[];
  conflicts: OpenConflict[];
  waiting: Waiting[];
  napIsDue: boolean;
}

/** Uses no network, and leaves strays where they are. */
export const status = defineOperation(z.object({}), async (workspace): Promise<Status> => {
  const authority = await workspace.authority();
  const snapshot = new TeamRoutes(workspace, authority).view(authority.snapshot);
  const [sync, roster, conflicts, waiting, napDue, strays] = await Promise.all([
    syncStatus(workspace),
    readRoster(snapshot),
    readConflicts(snapshot),
    readWaiting(snapshot),
    napIsDue(snapshot),
    listStrays(workspace, authority),
  ]);
  const { link } = workspace;
  return {
    dir: workspace.dir,
    linkedTo: link.kind === 'linked' ? link.dir : undefined,
    members: roster.filter(({ active }) => active).map(({ name, role }) => ({ name, role })),
    backend: authority.backend.name,
    ref: authority.ref,
    sync,
    strays,
    conflicts,
    waiting,
    napIsDue: napDue,
  };
});

import { defineOperation } from '../../operation.ts';
import { sync, type SyncResult } from '../../sync/sync.ts';

/** What `squad sync` and the hooks run. */
export const syncAndPromote = defineOperation(sync.input, (workspace, input): Promise<SyncResult> =>
  sync(workspace, input),
);

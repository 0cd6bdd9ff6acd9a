export { BACKEND_NAMES, type BackendName } from '../backends/backend-name.ts';
export type { Key } from '../backends/key.ts';
export type { ChangeSet } from '../backends/overlay-snapshot.ts';
export { classOf, type KeyClass } from '../backends/ownership.ts';
export { Snapshot, type Child, type StoredFile } from '../backends/snapshot.ts';
export {
  StateBackend,
  type Changes,
  type Transaction,
  type WriteOptions,
} from '../backends/state-backend.ts';
export type { Workspace } from '../backends/workspace.ts';
export { WorktreeBackend } from '../backends/worktree-backend.ts';
export {
  BusyError,
  CorruptError,
  MissingError,
  ProcessError,
  RefusedError,
  SquadError,
  UsageError,
} from '../errors.ts';
export {
  appendState,
  deleteState,
  editState,
  listState,
  readState,
  writeState,
} from '../memory/state-keys.ts';
export { describePlan } from '../transaction/describe-plan.ts';
export { openWorkspace as openSquad, type OpenOptions } from '../transaction/open-workspace.ts';
export type { Plan } from '../transaction/plan.ts';
export { listUndo, undo, type UndoEntry } from '../transaction/undo.ts';
export { VERSION } from '../version.ts';
export { status, type Status } from '../upgrade/status.ts';

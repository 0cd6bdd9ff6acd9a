export { syncAndPromote as sync } from '../memory/notes/sync-and-promote.ts';
export type { OpenConflict } from '../sync/conflicts.ts';
export { listConflicts, resolveConflict } from '../sync/resolve-conflict.ts';
export { syncStatus, type SyncStatus } from '../sync/sync-status.ts';
export type { SyncResult } from '../sync/sync.ts';

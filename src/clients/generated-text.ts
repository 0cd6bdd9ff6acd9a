import type { Draft } from '../transaction/draft.ts';
import { planBackup } from './backup.ts';
import { isUntouched, sealOf } from './seal.ts';

/** Whether `next` may take the place of `present` in `file`. Text that is not wholly ours is saved first. */
export function mayReplace(
  draft: Draft,
  file: string,
  present: string,
  next: string,
  force: boolean,
): boolean {
  const isCurrent = sealOf(present) === sealOf(next);
  if (isUntouched(present)) return !isCurrent;
  if (!sealOf(present)) planBackup(draft, file, 'had text from another Squad, which is replaced');
  else if (force) planBackup(draft, file, 'had edits, which are replaced');
  else if (!isCurrent) {
    draft.workspace.caller.warn(
      `${file} has your edits, so it was not refreshed. "squad client sync --force" saves a copy and refreshes it.`,
    );
  }
  return force || !sealOf(present);
}

export function saveBeforeRemoval(draft: Draft, file: string, present: string): void {
  if (!isUntouched(present)) planBackup(draft, file, 'had text that this Squad did not write');
}

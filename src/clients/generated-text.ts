import type { Draft } from '../transaction/draft.ts';
import { planBackup } from './backup.ts';
import { isUntouched, sealOf } from './seal.ts';

/** Whether `next` may take the place of `present` in `file`. Text that is not wholly ours is saved first. */
export function mayReplace(
  draft: Draft,
  file: string,
  present: Buffer,
  next: string,
  force: boolean,
): boolean {
  const text = present.toString();
  const isCurrent = sealOf(text) === sealOf(next);
  if (isUntouched(text)) return !isCurrent;
  if (!sealOf(text)) planBackup(draft, file, 'had text from another Squad, which is replaced', present);
  else if (force) planBackup(draft, file, 'had edits, which are replaced', present);
  else if (!isCurrent) {
    draft.workspace.caller.warn(
      `${file} has your edits, so it was not refreshed. "squad client sync --force" saves a copy and refreshes it.`,
    );
  }
  return force || !sealOf(text);
}

export function saveBeforeRemoval(draft: Draft, file: string, present: Buffer): void {
  if (!isUntouched(present.toString()))
    planBackup(draft, file, 'had text that this Squad did not write', present);
}

import { sameBytes } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';

/** Copies a file to `<file>.local-backup`, or to the next free number, and gives the copy's path. */
export function planBackupCopy(draft: Draft, file: string): string {
  const content = draft.files.read(file)!;
  let backup = `${file}.local-backup`;
  for (let n = 2; draft.files.exists(backup) && !sameBytes(draft.files.read(backup), content); n++)
    backup = `${file}.local-backup-${n}`;
  draft.files.write(backup, content);
  return backup;
}

/** Makes that copy, and tells the user why. */
export function planBackup(draft: Draft, file: string, reason: string): void {
  draft.workspace.caller.warn(`${file} ${reason}. Its text is saved in ${planBackupCopy(draft, file)}.`);
}

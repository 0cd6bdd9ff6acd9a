import { sameBytes } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';

/** Saves a file, or `content` from it, as `<file>.local-backup` or the next free number. Gives that path. */
export function planBackupCopy(
  draft: Draft,
  file: string,
  content: Buffer = draft.files.read(file)!,
): string {
  let backup = `${file}.local-backup`;
  for (let n = 2; draft.files.exists(backup) && !sameBytes(draft.files.read(backup), content); n++)
    backup = `${file}.local-backup-${n}`;
  draft.files.write(backup, content);
  return backup;
}

/** Makes that copy, and tells the user why. */
export function planBackup(draft: Draft, file: string, reason: string, content?: Buffer): void {
  draft.workspace.caller.warn(
    `${file} ${reason}. That text is saved in ${planBackupCopy(draft, file, content)}.`,
  );
}

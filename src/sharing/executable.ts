import * as path from 'node:path';
import type { Workspace } from '../backends/workspace.ts';
import { statOf } from '../files.ts';
import type { Draft } from '../transaction/draft.ts';

export function isExecutable(file: string): boolean {
  return ((statOf(file)?.mode ?? 0) & 0o100) !== 0;
}

/** Only skills carry scripts. */
export function isExecutableKey(workspace: Workspace, key: string): boolean {
  if (!key.startsWith('skills/')) return false;
  const { link, dir } = workspace;
  return isExecutable(path.join(link.kind === 'linked' ? link.dir : dir, key));
}

/** Sets or clears the executable bit of a file that the draft has written. */
export function planExecutable({ files, workspace }: Draft, file: string, executable: boolean): void {
  if (executable !== isExecutable(path.resolve(workspace.root, file)))
    files.write(file, files.read(file)!, { mode: executable ? 0o755 : 0o644 });
}

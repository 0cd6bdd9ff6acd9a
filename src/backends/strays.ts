import * as path from 'node:path';
import { filesBelow, readIfPresent, removeFile, statOf } from '../files.ts';
import { mergeContent } from '../merge/merge-content.ts';
import { sameBytes } from '../text.ts';
import type { Authority } from './authority.ts';
import { FolderSnapshot } from './folder-snapshot.ts';
import type { Key } from './key.ts';
import { isBulkFolder, placeOf } from './ownership.ts';
import type { Workspace } from './workspace.ts';

/** Memory files that are in the work tree although a git backend holds memory. */
export function listStrays({ dir }: Workspace, authority: Authority, onlyKey?: Key): Key[] {
  if (!authority.ref) return [];
  const present = onlyKey
    ? statOf(path.join(dir, onlyKey))?.isFile()
      ? [onlyKey]
      : []
    : filesBelow(dir, (folder) => !isBulkFolder(folder));
  return (present as Key[]).filter((key) => placeOf(key, authority.shareLogs) === 'backend');
}

/** Adds the new entries of untracked strays to the state and removes the files. Gives whether any was found. */
export async function takeInStrays(
  workspace: Workspace,
  authority: Authority,
  onlyKey?: Key,
): Promise<boolean> {
  let found = false;
  for (const key of listStrays(workspace, authority, onlyKey)) {
    if (
      await workspace.git?.resolve(`HEAD:${path.posix.join(workspace.teamPath, workspace.folderName, key)}`)
    )
      continue;
    await workspace.exclusive(async () => {
      const stray = await new FolderSnapshot(workspace.dir).readKey(key);
      if (!stray) return;
      await authority.backend.transact(
        async (snapshot) => ({
          [key]: mergeContent(key, undefined, await snapshot.readKey(key), stray).content ?? stray,
        }),
        { message: `Take in ${key}` },
      );
      const file = path.join(workspace.dir, key);
      if (sameBytes(readIfPresent(file), stray)) removeFile(file, workspace.dir);
    });
    found = true;
  }
  return found;
}

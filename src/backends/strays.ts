import * as path from 'node:path';
import { hasCode, messageOf } from '../errors.ts';
import { filesBelow, fileVersion, statOf } from '../files.ts';
import type { ObjectId } from '../git/repository.ts';
import type { Authority } from './authority.ts';
import type { Key } from './key.ts';
import { belongsOnBackend, isBulkFolder } from './ownership.ts';
import { dueRetiredStrays } from './retired-strays.ts';
import { readStrayRecord } from './stray-record.ts';
import type { Workspace } from './workspace.ts';

/** What each open workspace has warned about and left in place. It is tried again once it changes. */
const leftAlone = new WeakMap<Workspace, Set<string>>();

/** Memory files that are in the work tree although a git backend holds memory. */
export function listStrays({ dir }: Workspace, authority: Authority, onlyKey?: Key): Key[] {
  if (!authority.ref) return [];
  const isMemory = (key: string): boolean => belongsOnBackend(key, authority.shareLogs);
  if (onlyKey) return isMemory(onlyKey) && statOf(path.join(dir, onlyKey))?.isFile() ? [onlyKey] : [];
  return filesBelow(dir, (folder) => !isBulkFolder(folder)).filter(isMemory) as Key[];
}

/**
 * Adds the new entries of strays to the state, and removes those that git does not track. A sweep of all keys
 * also takes in memory that was committed on code branches. Gives whether the state may have changed.
 */
export async function takeInStrays(
  workspace: Workspace,
  authority: Authority,
  onlyKey?: Key,
): Promise<boolean> {
  const { git, dir } = workspace;
  const strays = listStrays(workspace, authority, onlyKey);
  if (!git || !authority.ref || (onlyKey && strays.length === 0)) return false;

  const head = await git.resolve('HEAD');
  const record = readStrayRecord(workspace, authority);
  const left = leftAlone.getOrInsert(workspace, new Set());
  const versions = new Map(strays.map((key) => [key, strayVersion(dir, key, head)]));
  const due = strays.filter(
    (key) => record.files[key] !== versions.get(key) && !left.has(versions.get(key)!),
  );
  const headIsNew = head !== undefined && !record.searched.includes(head);
  if (due.length === 0 && !headIsNew && (onlyKey || dueRetiredStrays(workspace).length === 0)) return false;

  try {
    await workspace.exclusive(async () => {
      // The team may have moved to plain files while we waited, and then these are no strays.
      const now = await workspace.authority();
      if (now.ref !== authority.ref) return;
      const { StraySweep } = await import('./stray-sweep.ts');
      const sweep = new StraySweep(workspace, git, now);
      await sweep.run(new Map(due.map((key) => [key, versions.get(key)!])));
      for (const key of sweep.left) left.add(versions.get(key) ?? '');
    });
  } catch (error) {
    // Reads go on working on a full or read-only disk.
    if (!hasCode(error, 'EACCES', 'EROFS', 'ENOSPC')) throw error;
    if (due.length > 0) workspace.caller.warn(`Stray memory files were not taken in: ${messageOf(error)}`);
  }
  return true;
}

/** Whether a file is tracked, and what is new in it, depend on HEAD too. */
function strayVersion(dir: string, key: Key, head: ObjectId | undefined): string {
  return `${fileVersion(statOf(path.join(dir, key)))} ${head}`;
}

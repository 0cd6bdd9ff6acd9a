import * as fs from 'node:fs';
import * as path from 'node:path';
import { hasCode } from '../errors.ts';
import { childrenOf, filesBelow, removeFile, statOf } from '../files.ts';
import type { Key } from './key.ts';
import { straysDir } from './stray-record.ts';
import type { Workspace } from './workspace.ts';

const KEPT_MS = 60 * 60_000;

/** A stray that was taken in and then moved away, where a program that has it open can still append to it. */
export interface RetiredStray {
  key: Key;
  folder: string;
  /** It was written to after it was read. */
  changed: boolean;
  expired: boolean;
}

/** Unlike `fileVersion`, it survives a rename. */
function contentVersion(stats: fs.Stats | undefined): string {
  return `${stats?.size}-${stats?.mtimeMs}`;
}

/** Moves `key` out of `folder`. `taken` describes the file as it was before its content was read. */
export function retire(workspace: Workspace, folder: string, key: Key, taken: fs.Stats): void {
  const file = path.join(folder, key);
  const home = retiredDir(workspace);
  fs.mkdirSync(home, { recursive: true });
  const target = path.join(fs.mkdtempSync(path.join(home, `${Date.now()}_${contentVersion(taken)}_`)), key);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.renameSync(file, target);
  } catch (error) {
    removeFile(target, home);
    if (hasCode(error, 'ENOENT')) return;
    if (!hasCode(error, 'EXDEV')) throw error;
    if (contentVersion(statOf(file)) === contentVersion(taken)) fs.unlinkSync(file);
  }
  // Only the folders that this left empty: by now there may be a new file of that name.
  for (let dir = path.dirname(file); dir !== workspace.dir && dir !== home; dir = path.dirname(dir)) {
    try {
      fs.rmdirSync(dir);
    } catch {
      return;
    }
  }
}

/** Those that need attention. */
export function dueRetiredStrays(workspace: Workspace): RetiredStray[] {
  const home = retiredDir(workspace);
  return childrenOf(home).flatMap(({ name }) => {
    const folder = path.join(home, name);
    const [time, version] = name.split('_');
    return filesBelow(folder)
      .map((key) => ({
        key: key as Key,
        folder,
        changed: contentVersion(statOf(path.join(folder, key))) !== version,
        expired: Date.now() - Number(time) > KEPT_MS,
      }))
      .filter(({ changed, expired }) => changed || expired);
  });
}

function retiredDir(workspace: Workspace): string {
  return path.join(straysDir(workspace), 'retired');
}

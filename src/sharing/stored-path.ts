import * as fs from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import { relativePath, unlessMissing } from '../files.ts';

/** The place that a typed path names. A host or an agent may pass `~` on without expanding it. */
export function typedPath(typed: string): string {
  return path.resolve(typed.replace(/^~(?=$|[\\/])/, homedir));
}

/** A typed path as a team file holds it. A relative path stays relative, but to `root`, so that it suits every clone. */
export function storedPath(root: string, typed: string): string {
  const absolute = typedPath(typed);
  if (path.isAbsolute(typed) || typed.startsWith('~')) return absolute;
  const folder =
    unlessMissing(() => fs.realpathSync.native(path.dirname(absolute))) ?? path.dirname(absolute);
  const relative = relativePath(root, path.join(folder, path.basename(absolute)));
  return /^\.\.(\/|$)/.test(relative) || path.isAbsolute(relative) ? relative : `./${relative}`;
}

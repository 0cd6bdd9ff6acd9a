import * as fs from 'node:fs';
import * as path from 'node:path';
import { hasCode, RefusedError } from './errors.ts';
import type { Content } from './text.ts';

/** Runs `action`, and gives `undefined` where the path that it uses does not exist. */
export function unlessMissing<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

export function statOf(file: string): fs.Stats | undefined {
  return unlessMissing(() => fs.lstatSync(file, { throwIfNoEntry: false }));
}

export function readIfPresent(file: string): Buffer | undefined {
  return unlessMissing(() => fs.readFileSync(file));
}

/** Differs whenever the file has been written or replaced. */
export function fileVersion(stats: fs.Stats | undefined): string {
  return stats ? `${stats.ino}-${stats.size}-${stats.mtimeMs}-${stats.ctimeMs}` : '';
}

const TEMPORARY_SUFFIX = '.squad-tmp';

/** Where `file`'s next content is written before the rename. */
function temporaryPath(file: string): string {
  return resolvePath(
    path.dirname(file),
    `.${process.pid}-${Math.random().toString(36).slice(2)}${TEMPORARY_SUFFIX}`,
  );
}

/** Writes the file's next content beside it, with its present mode unless `mode` is given. */
export function stageFile(file: string, content: Content, options: WriteOptions = {}): string {
  const temporary = temporaryPath(file);
  const present = statOf(file);
  const mode = options.mode ?? present?.mode;
  if (!present && !fs.existsSync(path.dirname(file))) fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    fs.writeFileSync(temporary, content, { mode, flush: options.flush });
    if (mode !== undefined) fs.chmodSync(temporary, mode);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
  return temporary;
}

export interface WriteOptions {
  mode?: number;
  flush?: boolean;
}

/** Atomic: a reader or a crash sees the old content or the new, and at worst a temporary file beside it. */
export function replaceFile(file: string, content: Content, options?: WriteOptions): void {
  fs.renameSync(stageFile(file, content, options), file);
}

/** Removes a file, and each folder below `keep` that this leaves empty. */
export function removeFile(file: string, keep: string): void {
  unlessMissing(() => fs.unlinkSync(file));
  removeEmptyFolders(path.dirname(file), keep);
}

/** Removes `folder` if it is empty, and so on upwards, short of `keep`. */
export function removeEmptyFolders(folder: string, keep: string): void {
  for (let dir = folder; isInside(keep, dir); dir = path.dirname(dir)) {
    try {
      unlessMissing(() => fs.rmdirSync(dir));
    } catch (error) {
      if (hasCode(error, 'ENOTEMPTY', 'EEXIST', 'EBUSY', 'EACCES', 'EPERM', 'EROFS')) return;
      throw error;
    }
  }
}

/** Removes what a killed `replaceFile` left in `dir`. The caller holds the write lock. */
export function removeTemporaryFiles(dir: string): void {
  for (const name of unlessMissing(() => fs.readdirSync(dir)) ?? []) {
    if (name.endsWith(TEMPORARY_SUFFIX)) fs.rmSync(path.join(dir, name), { force: true });
  }
}

/** `path.resolve`, which walks every character, is too slow for the several calls that each file of a plan needs. */
export function resolvePath(dir: string, file: string): string {
  const joined = file.startsWith('/') ? file : `${dir}/${file}`;
  return path.sep === '/' && !/\/\.{0,2}(?:\/|$)/.test(joined) ? joined : path.resolve(dir, file);
}

/** Whether `file` is strictly below `dir`. Both are absolute and normalised. */
export function isInside(dir: string, file: string): boolean {
  return file.startsWith(dir.endsWith(path.sep) ? dir : dir + path.sep);
}

/** `file` relative to `dir`, with forward slashes on every system. Both are absolute and normalised. */
export function relativePath(dir: string, file: string): string {
  const relative = isInside(dir, file)
    ? file.slice(dir.length).replace(/^[\\/]/, '')
    : path.relative(dir, file);
  return relative.replaceAll(path.sep, '/');
}

/** The stats of `relative` below `base`. A symbolic link on the way is refused, never followed. */
export function statWithoutLinks(base: string, relative: string): fs.Stats | undefined {
  let current = base;
  let stats = relative === '' ? statOf(base) : undefined;
  for (const segment of relative ? relative.split('/') : []) {
    current += path.sep + segment;
    stats = statOf(current);
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) {
      throw new RefusedError(
        `${current} is a symbolic link, which Squad never follows. Replace it with the real file.`,
      );
    }
  }
  return stats;
}

/** The regular files and folders in `dir`. Links and our temporary files are left out. */
export function childrenOf(dir: string): fs.Dirent[] {
  const children = unlessMissing(() => fs.readdirSync(dir, { withFileTypes: true })) ?? [];
  return children.filter(
    (child) => child.isDirectory() || (child.isFile() && !child.name.endsWith(TEMPORARY_SUFFIX)),
  );
}

/** Every regular file below `dir`, as sorted relative paths. `enter` can prune folders. */
export function filesBelow(dir: string, enter: (folder: string) => boolean = () => true): string[] {
  const found: string[] = [];
  const visit = (prefix: string): void => {
    for (const child of childrenOf(`${dir}/${prefix}`)) {
      const relative = prefix + child.name;
      if (child.isFile()) found.push(relative);
      else if (child.name !== '.git' && enter(relative)) visit(`${relative}/`);
    }
  };
  visit('');
  return found.sort();
}

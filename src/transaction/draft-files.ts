import * as fs from 'node:fs';
import * as path from 'node:path';
import { FolderSnapshot, valueTooLarge } from '../backends/folder-snapshot.ts';
import type { Key } from '../backends/key.ts';
import { OverlaySnapshot } from '../backends/overlay-snapshot.ts';
import { RefusedError } from '../errors.ts';
import {
  filesBelow,
  isInside,
  relativePath,
  resolvePath,
  statOf,
  statWithoutLinks,
  unlessMissing,
} from '../files.ts';
import { MAX_VALUE_BYTES } from '../limits.ts';
import { sameBytes, toBytes, type Content } from '../text.ts';
import type { FileEdit } from './plan.ts';

/**
 * The file system as it would be after a plan's steps so far. A relative path is below the folder that holds
 * the team and cannot leave it; an absolute path, such as a hook's, is taken as given.
 */
export class DraftFiles {
  private readonly root: string;
  /** The work tree: a link may lead anywhere inside it, except from the team's folder. */
  private readonly boundary: string;
  private readonly originals = new Map<string, FileEdit>();
  private readonly edits = new Map<string, FileEdit>();
  private readonly views = new Map<string, OverlaySnapshot>();

  constructor(root: string, boundary: string) {
    this.root = root;
    this.boundary = boundary;
  }

  read(file: string): Buffer | undefined {
    const absolute = this.resolve(file);
    return (this.edits.get(absolute) ?? this.original(absolute)).after;
  }

  /** The file's exact text, BOM and CRLF included, for editing in place. */
  text(file: string): string | undefined {
    return this.read(file)?.toString();
  }

  /** Whether there is such a file or folder. */
  exists(file: string): boolean {
    const absolute = this.resolve(file);
    if (this.edits.has(absolute)) return this.read(absolute) !== undefined;
    const below = [...this.edits].filter(([other]) => isInside(absolute, other));
    return below.length > 0 ? this.list(absolute).length > 0 : statOf(absolute) !== undefined;
  }

  /** Every regular file below `folder`, relative to it and sorted. */
  list(folder: string, enter?: (folder: string) => boolean): string[] {
    const absolute = this.resolve(folder);
    const found = new Set(filesBelow(absolute, enter));
    for (const [file, { after }] of this.edits) {
      if (isInside(absolute, file)) found[after ? 'add' : 'delete'](relativePath(absolute, file));
    }
    return [...found].sort();
  }

  /** A file keeps its mode unless `mode` is given. */
  write(file: string, content: Content, { mode }: { mode?: number } = {}): void {
    const edit = this.set(file, toBytes(content));
    if (mode !== undefined) edit.mode = { before: edit.mode?.before, after: mode };
  }

  remove(file: string): void {
    this.set(file, undefined);
  }

  rename(from: string, to: string): void {
    const content = this.read(from);
    if (!content) return;
    const mode = this.set(from, undefined).mode?.after;
    this.write(to, content, { mode });
  }

  /** A live view of one folder, by key. */
  view(folder: string): OverlaySnapshot {
    let view = this.views.get(folder);
    if (!view) {
      const before = new FolderSnapshot(folder, (file) => this.original(file).before);
      this.views.set(folder, (view = new OverlaySnapshot(before)));
      for (const [file, { after }] of this.edits)
        if (isInside(folder, file)) view.set(relativePath(folder, file) as Key, after);
    }
    return view;
  }

  /** The edits that change something. */
  changes(): FileEdit[] {
    return [...this.edits.values()].filter(
      ({ before, after, mode }) => !sameBytes(before, after) || (after && mode?.before !== mode?.after),
    );
  }

  private set(file: string, after: Buffer | undefined): FileEdit {
    const absolute = this.resolve(file);
    const original = this.original(absolute);
    if (after && !original.before && statOf(absolute)?.isDirectory())
      throw new RefusedError(`${file} is a directory, and Squad needs to write a file there.`);
    const edit = { ...(this.edits.get(absolute) ?? original), after };
    this.edits.set(absolute, edit);
    for (const [folder, view] of this.views)
      if (isInside(folder, absolute)) view.set(relativePath(folder, absolute) as Key, after);
    return edit;
  }

  /** Read once, so that what a step saw is the edit's `before`, and a later write by someone else is noticed. */
  private original(absolute: string): FileEdit {
    return this.originals.getOrInsertComputed(absolute, () => this.load(absolute));
  }

  private load(absolute: string): FileEdit {
    const stats = statOf(absolute);
    const relative = relativePath(this.root, absolute);
    if (!stats?.isFile()) return { path: relative, before: undefined, after: undefined };
    if (stats.size > MAX_VALUE_BYTES) throw valueTooLarge(relative);
    const [content, mode] = [fs.readFileSync(absolute), stats.mode & 0o777];
    return { path: relative, before: content, after: content, mode: { before: mode, after: mode } };
  }

  private resolve(file: string): string {
    const absolute = resolvePath(this.root, file);
    const relative = relativePath(this.root, absolute);
    if (/^\.(squad|ai-team)(\/|$)/.test(relative)) {
      statWithoutLinks(this.root, relative);
      return absolute;
    }
    if (path.isAbsolute(file)) return absolute;
    const real = realPathOf(absolute);
    const inWorkTree =
      real === this.root ||
      (isInside(this.boundary, real) && !/(^|\/)\.git(\/|$)/i.test(relativePath(this.boundary, real)));
    if (!inWorkTree)
      throw new RefusedError(
        `${file} leads to ${real}, outside the project. Replace the link with a real file or folder.`,
      );
    return real;
  }
}

/** Like `realpath`, for a path whose last parts may not exist yet. */
function realPathOf(file: string): string {
  const real = statOf(file) && unlessMissing(() => fs.realpathSync.native(file));
  return real ?? resolvePath(realPathOf(path.dirname(file)), path.basename(file));
}

import { RefusedError } from '../errors.ts';
import { childrenOf, fileVersion, readIfPresent, resolvePath, statOf, statWithoutLinks } from '../files.ts';
import { MAX_VALUE_BYTES } from '../limits.ts';
import { unsafeName, type Key } from './key.ts';
import { Snapshot, type Child } from './snapshot.ts';

/** Plain files, read as they are now. Symbolic links are never followed. */
export class FolderSnapshot extends Snapshot {
  readonly dir: string;
  private readonly readFile: typeof readIfPresent;

  constructor(dir: string, readFile: typeof readIfPresent = readIfPresent) {
    super();
    this.dir = dir;
    this.readFile = readFile;
  }

  async readKey(key: Key): Promise<Buffer | undefined> {
    const stats = statWithoutLinks(this.dir, key);
    if (!stats?.isFile()) return undefined;
    if (stats.size > MAX_VALUE_BYTES) throw valueTooLarge(key);
    return this.readFile(resolvePath(this.dir, key));
  }

  override async kindOf(key: Key): Promise<Child['kind'] | undefined> {
    const stats = statWithoutLinks(this.dir, key);
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  }

  async children(folder: Key): Promise<Child[]> {
    if (folder && !statWithoutLinks(this.dir, folder)?.isDirectory()) return [];
    const dir = resolvePath(this.dir, folder);
    return childrenOf(dir)
      .filter(({ name }) => !unsafeName(name) && name !== '.gitignore')
      .map((child) => new FolderChild(dir, child.name, child.isFile() ? 'file' : 'folder'));
  }
}

/** A class, because an object literal with a getter is several times slower to make, and there may be 10,000. */
class FolderChild implements Child {
  readonly name: string;
  readonly kind: Child['kind'];
  readonly #dir: string;

  constructor(dir: string, name: string, kind: Child['kind']) {
    this.#dir = dir;
    this.name = name;
    this.kind = kind;
  }

  get version(): string {
    return fileVersion(statOf(resolvePath(this.#dir, this.name)));
  }
}

export function valueTooLarge(key: string): RefusedError {
  return new RefusedError(
    `${key} is larger than the limit of ${MAX_VALUE_BYTES >> 20} MB for one value. Split it into several keys.`,
  );
}

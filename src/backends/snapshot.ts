import { childKey, parseFolder, parseKey, type Key } from './key.ts';
import { isBulkFolder } from './ownership.ts';

export interface Child {
  name: string;
  kind: 'file' | 'folder';
  /** For a file: changes whenever its content does. On a git backend, its blob id. */
  readonly version: string;
}

export interface StoredFile {
  key: Key;
  readonly version: string;
}

/** A view of state for reading. On a git backend it is one commit and never changes. */
export abstract class Snapshot {
  abstract readKey(key: Key): Promise<Buffer | undefined>;

  /** The empty key is the top folder. A missing folder has no children. */
  abstract children(folder: Key): Promise<Child[]>;

  async kindOf(key: Key): Promise<Child['kind'] | undefined> {
    const slash = key.lastIndexOf('/');
    const siblings = await this.children(key.slice(0, Math.max(slash, 0)) as Key);
    return siblings.find((child) => child.name === key.slice(slash + 1))?.kind;
  }

  /** The bytes may be shared with a cache: do not change them. */
  async read(key: string): Promise<Buffer | undefined> {
    return this.readKey(parseKey(key));
  }

  async exists(key: string): Promise<boolean> {
    return (await this.kindOf(parseKey(key))) !== undefined;
  }

  /** The names of the files and folders directly in `folder`, sorted. */
  async list(folder = ''): Promise<string[]> {
    return (await this.children(parseFolder(folder))).map((child) => child.name).sort();
  }

  /** Every file below `folder`, sorted by key. `enter` can prune folders. */
  async files(folder = '', enter: (folder: Key) => boolean = () => true): Promise<StoredFile[]> {
    const found: StoredFile[] = [];
    const visit = async (parent: Key): Promise<void> => {
      const folders: Key[] = [];
      for (const child of await this.children(parent)) {
        const key = childKey(parent, child.name);
        if (child.kind === 'file') found.push(new FileInFolder(key, child));
        else if (!isBulkFolder(key) && enter(key)) folders.push(key);
      }
      await Promise.all(folders.map(visit));
    };
    await visit(parseFolder(folder));
    return found.sort(byKey);
  }
}

export function byKey(a: { key: string }, b: { key: string }): number {
  return a.key < b.key ? -1 : 1;
}

/** Asks for the version only when it is wanted: for a plain file that costs a system call. */
class FileInFolder implements StoredFile {
  readonly key: Key;
  readonly #child: Child;

  constructor(key: Key, child: Child) {
    this.key = key;
    this.#child = child;
  }

  get version(): string {
    return this.#child.version;
  }
}

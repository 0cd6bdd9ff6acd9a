import { hash } from 'node:crypto';
import { childKey, type Key } from './key.ts';
import { Snapshot, type Child } from './snapshot.ts';

/** New content by key; `undefined` deletes. */
export type ChangeSet = ReadonlyMap<Key, Buffer | undefined>;

/** A snapshot as it would be after some changes. */
export class OverlaySnapshot extends Snapshot {
  readonly base: Snapshot;
  readonly changes: Map<Key, Buffer | undefined> = new Map();
  private readonly touched = new Map<string, Set<string>>();

  constructor(base: Snapshot) {
    super();
    this.base = base;
  }

  set(key: Key, content: Buffer | undefined): void {
    this.changes.set(key, content);
    let folder = '';
    for (const name of key.split('/')) {
      this.touched.getOrInsertComputed(folder, () => new Set()).add(name);
      folder = childKey(folder, name);
    }
  }

  async readKey(key: Key): Promise<Buffer | undefined> {
    return this.changes.has(key) ? this.changes.get(key) : this.base.readKey(key);
  }

  override async kindOf(key: Key): Promise<Child['kind'] | undefined> {
    if (this.changes.get(key)) return 'file';
    if (this.touched.has(key) && (await this.children(key)).length > 0) return 'folder';
    return this.changes.has(key) || this.touched.has(key) ? undefined : this.base.kindOf(key);
  }

  async children(folder: Key): Promise<Child[]> {
    const names = this.touched.get(folder);
    const stored = await this.base.children(folder);
    if (!names) return stored;
    const children = stored.filter((child) => !names.has(child.name));
    for (const name of names) {
      const key = childKey(folder, name);
      const kind = await this.kindOf(key);
      const content = this.changes.get(key) ?? '';
      if (!kind) continue;
      children.push({
        name,
        kind,
        get version() {
          return hash('sha1', content);
        },
      });
    }
    return children;
  }
}

import { childKey, type Key } from './key.ts';
import { byKey, Snapshot, type Child, type StoredFile } from './snapshot.ts';

/** Several snapshots as one. Each key is read from the one that owns it; copies elsewhere are not seen. */
export class RoutedSnapshot extends Snapshot {
  private readonly sources: Snapshot[];
  private readonly sourceOf: (key: Key) => Snapshot;

  constructor(sources: Snapshot[], sourceOf: (key: Key) => Snapshot) {
    super();
    this.sources = [...new Set(sources)];
    this.sourceOf = sourceOf;
  }

  readKey(key: Key): Promise<Buffer | undefined> {
    return this.sourceOf(key).readKey(key);
  }

  override async kindOf(key: Key): Promise<Child['kind'] | undefined> {
    if ((await this.sourceOf(key).kindOf(key)) === 'file') return 'file';
    for (const source of this.sources) if (await this.ownsFileBelow(source, key)) return 'folder';
    return undefined;
  }

  async children(folder: Key): Promise<Child[]> {
    const children = new Map<string, Child>();
    for (const source of this.sources) {
      for (const child of await source.children(folder)) {
        if (!children.has(child.name) && (await this.owns(source, folder, child)))
          children.set(child.name, child);
      }
    }
    return [...children.values()];
  }

  override async files(folder = '', enter?: (folder: Key) => boolean): Promise<StoredFile[]> {
    if (this.sources.length === 1) return this.sources[0]!.files(folder, enter);
    const owned = async (source: Snapshot): Promise<StoredFile[]> =>
      (await source.files(folder, enter)).filter(({ key }) => this.sourceOf(key) === source);
    return (await Promise.all(this.sources.map(owned))).flat().sort(byKey);
  }

  private async owns(source: Snapshot, folder: Key, child: Child): Promise<boolean> {
    const key = childKey(folder, child.name);
    return child.kind === 'file' ? this.sourceOf(key) === source : this.ownsFileBelow(source, key);
  }

  private async ownsFileBelow(source: Snapshot, folder: Key): Promise<boolean> {
    for (const child of await source.children(folder))
      if (await this.owns(source, folder, child)) return true;
    return false;
  }
}

import { treeOf } from '../git/commit.ts';
import type { ObjectId, ObjectReader } from '../git/repository.ts';
import { findEntry, folderId, isFile, readFile, readTree } from '../git/tree.ts';
import { MAX_KEY_DEPTH } from '../limits.ts';
import { unsafeName, type Key } from './key.ts';
import { MARKER_KEY, parseMarker, type Marker } from './marker.ts';
import { Snapshot, type Child } from './snapshot.ts';

/** The state in a git tree. The tree may be anyone's, so links and unsafe names are not part of it. */
export class TreeSnapshot extends Snapshot {
  private readonly objects: ObjectReader;
  readonly tree: ObjectId | undefined;
  readonly commit: ObjectId | undefined;

  constructor(objects: ObjectReader, tree: ObjectId | undefined, commit?: ObjectId) {
    super();
    this.objects = objects;
    this.tree = tree;
    this.commit = commit;
  }

  /** No commit gives an empty snapshot. */
  static async at(objects: ObjectReader, commit: ObjectId | undefined): Promise<TreeSnapshot> {
    return new TreeSnapshot(objects, await treeOf(objects, commit), commit);
  }

  /** Undefined for a tree that upstream Squad wrote. A newer format is refused. */
  async marker(): Promise<Marker | undefined> {
    const bytes = await this.readKey(MARKER_KEY);
    return bytes && parseMarker(bytes);
  }

  readKey(key: Key): Promise<Buffer | undefined> {
    return readFile(this.objects, this.tree, key);
  }

  override async kindOf(key: Key): Promise<Child['kind'] | undefined> {
    const entry = await findEntry(this.objects, this.tree, key);
    return folderId(entry) ? 'folder' : isFile(entry) ? 'file' : undefined;
  }

  async children(folder: Key): Promise<Child[]> {
    if (folder.split('/').length >= MAX_KEY_DEPTH) return [];
    const tree = await readTree(this.objects, folderId(await findEntry(this.objects, this.tree, folder)));
    const children: Child[] = [];
    for (const [name, entry] of tree) {
      if (unsafeName(name) || name === MARKER_KEY) continue;
      if (folderId(entry)) children.push({ name, kind: 'folder', version: entry.id });
      else if (isFile(entry)) children.push({ name, kind: 'file', version: entry.id });
    }
    return children;
  }
}

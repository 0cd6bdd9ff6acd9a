import { CorruptError } from '../errors.ts';
import { isPlainAscii } from '../text.ts';
import { RecentCache } from './recent-cache.ts';
import type { ObjectId, ObjectReader, ObjectStore } from './repository.ts';

export interface TreeEntry {
  mode: string;
  id: ObjectId;
}

/** Entries by name. Trees are cached and shared: never change one. */
export type Tree = ReadonlyMap<string, TreeEntry>;

export const FOLDER_MODE = '40000';
export const FILE_MODE = '100644';
export const SUBMODULE_MODE = '160000';

/** Regular files only: a symbolic link or submodule is never state. */
export function isFile(entry: TreeEntry | undefined): entry is TreeEntry {
  return entry?.mode.startsWith('100') ?? false;
}

export function folderId(entry: TreeEntry | undefined): ObjectId | undefined {
  return entry?.mode === FOLDER_MODE ? entry.id : undefined;
}

// An id names its content, so one cache serves every repository.
const parsed = new RecentCache<ObjectId, Tree>(100_000, (tree) => tree.size + 4);

const beingRead = new Map<ObjectId, Promise<Tree>>();

/** `undefined` is the empty tree. */
export async function readTree(objects: ObjectReader, id: ObjectId | undefined): Promise<Tree> {
  if (!id) return new Map();
  const cached = parsed.get(id);
  if (cached) return cached;
  // Many reads of one folder often start together, and each would otherwise parse it.
  return beingRead.getOrInsertComputed(id, () => parseTree(objects, id).finally(() => beingRead.delete(id)));
}

async function parseTree(objects: ObjectReader, id: ObjectId): Promise<Tree> {
  const { type, content } = await objects.readObject(id);
  const tree = new Map<string, TreeEntry>();
  // Slicing two strings is several times faster than decoding each field.
  const [bytes, hex] = [content.toString('latin1'), content.toString('hex')];
  for (let at = 0; at < content.length;) {
    const space = bytes.indexOf(' ', at);
    const nul = bytes.indexOf('\0', space);
    if (type !== 'tree' || space < 0 || nul < 0)
      throw new CorruptError(`Git object ${id} is not a valid tree.`);
    const end = nul + 1 + objects.idBytes;
    const name = bytes.slice(space + 1, nul);
    tree.set(isPlainAscii(name) ? name : content.toString('utf8', space + 1, nul), {
      mode: bytes.slice(at, space),
      id: hex.slice(2 * (nul + 1), 2 * end) as ObjectId,
    });
    at = end;
  }
  parsed.set(id, tree);
  return tree;
}

export async function writeTree(objects: ObjectStore, tree: Tree): Promise<ObjectId> {
  // Git sorts by bytes, and a folder as if its name ended in a slash.
  const rows = Array.from(tree, ([name, entry]) => {
    const bytes = isPlainAscii(name) ? name : Buffer.from(name).toString('latin1');
    return {
      order: entry.mode === FOLDER_MODE ? `${bytes}/` : bytes,
      head: `${entry.mode} ${bytes}\0`,
      id: entry.id,
    };
  }).sort((a, b) => (a.order < b.order ? -1 : 1));
  const content = Buffer.allocUnsafe(rows.reduce((size, row) => size + row.head.length + objects.idBytes, 0));
  let at = 0;
  for (const row of rows) {
    at += content.write(row.head, at, 'latin1');
    at += content.write(row.id, at, 'hex');
  }
  const id = await objects.writeObject('tree', content);
  parsed.set(id, tree);
  return id;
}

/** The entry at a slash-separated path; the empty path is the tree itself. */
export async function findEntry(
  objects: ObjectReader,
  root: ObjectId | undefined,
  path: string,
): Promise<TreeEntry | undefined> {
  let entry: TreeEntry | undefined = root && { mode: FOLDER_MODE, id: root };
  for (const name of path ? path.split('/') : []) {
    const id = folderId(entry);
    entry = id && (parsed.get(id) ?? (await readTree(objects, id))).get(name);
  }
  return entry;
}

export async function readFile(
  objects: ObjectReader,
  root: ObjectId | undefined,
  path: string,
): Promise<Buffer | undefined> {
  const entry = await findEntry(objects, root, path);
  return isFile(entry) ? (await objects.readObject(entry.id)).content : undefined;
}

/** A new tree with each path set to its entry, or removed where that is undefined. Empty folders vanish. */
export async function updateTree(
  objects: ObjectStore,
  root: ObjectId | undefined,
  changes: Iterable<readonly [string, TreeEntry | undefined]>,
): Promise<ObjectId> {
  return writeTree(objects, await changedTree(objects, root, changes));
}

async function changedTree(
  objects: ObjectStore,
  root: ObjectId | undefined,
  changes: Iterable<readonly [string, TreeEntry | undefined]>,
): Promise<Tree> {
  const original = await readTree(objects, root);
  const tree = new Map(original);
  const below = new Map<string, [string, TreeEntry | undefined][]>();
  for (const [path, entry] of changes) {
    const slash = path.indexOf('/');
    if (slash >= 0) {
      const folder = path.slice(0, slash);
      below.getOrInsert(folder, []).push([path.slice(slash + 1), entry]);
    } else if (entry) tree.set(path, entry);
    else if (!folderId(tree.get(path))) tree.delete(path);
  }
  for (const [folder, inner] of below) {
    const subtree = await changedTree(objects, folderId(original.get(folder)), inner);
    if (subtree.size > 0) tree.set(folder, { mode: FOLDER_MODE, id: await writeTree(objects, subtree) });
    else if (folderId(tree.get(folder))) tree.delete(folder);
  }
  return tree;
}

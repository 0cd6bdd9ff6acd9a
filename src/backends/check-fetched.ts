import { RefusedError } from '../errors.ts';
import { treeOf } from '../git/commit.ts';
import type { ObjectId, ObjectReader } from '../git/repository.ts';
import { folderId, isFile, readTree } from '../git/tree.ts';
import { MAX_KEY_DEPTH, MAX_VALUE_BYTES } from '../limits.ts';
import { unsafeName } from './key.ts';
import { TreeSnapshot } from './tree-snapshot.ts';

// A few small objects can name billions of files, so paths are counted and not objects.
const MAX_NEW_PATHS = 250_000;
const MAX_NEW_BYTES = 2 ** 31;

/** A real repository can tell an object's size without reading it. */
type SizedObjects = ObjectReader & { describe?(id: ObjectId): Promise<{ size: number } | undefined> };

/**
 * Refuses a fetched commit that is past a limit or in a newer format. Only what differs from `trusted` is
 * read. Gives the paths of links and unsafe names, which no reader follows and no merge keeps.
 */
export async function checkFetched(
  objects: SizedObjects,
  label: string,
  fetched: ObjectId,
  trusted?: ObjectId,
): Promise<string[]> {
  const refusal = (problem: string): RefusedError =>
    new RefusedError(
      `${label} was not taken in: ${problem}. Remove that on the remote, then run "squad sync".`,
    );
  const ignored: string[] = [];
  const files: [path: string, id: ObjectId][] = [];
  let paths = 0;

  const visit = async (prefix: string, depth: number, id: ObjectId, known?: ObjectId): Promise<void> => {
    if (depth > MAX_KEY_DEPTH)
      throw refusal(`${quoted(prefix)} is nested deeper than ${MAX_KEY_DEPTH} levels`);
    const [tree, before] = await Promise.all([readTree(objects, id), readTree(objects, known)]);
    if ((paths += tree.size) > MAX_NEW_PATHS) throw refusal(`it has more than ${MAX_NEW_PATHS} paths`);
    for (const [name, entry] of tree) {
      const old = before.get(name);
      if (old?.id === entry.id && old.mode === entry.mode) continue;
      const folder = folderId(entry);
      if (unsafeName(name) || !(folder || isFile(entry))) ignored.push(quoted(prefix + name));
      if (folder) await visit(`${prefix}${name}/`, depth + 1, folder, folderId(old));
      else if (isFile(entry)) files.push([prefix + name, entry.id]);
    }
  };
  const snapshot = await TreeSnapshot.at(objects, fetched);
  await visit('', 1, snapshot.tree!, await treeOf(objects, trusted));

  const sizeOf = async (id: ObjectId): Promise<[ObjectId, number]> => [
    id,
    (await objects.describe?.(id))?.size ?? (await objects.readObject(id)).content.length,
  ];
  const sizes = new Map(await Promise.all(Array.from(new Set(files.map(([, id]) => id)), sizeOf)));
  let bytes = 0;
  for (const [path, id] of files) {
    if (sizes.get(id)! > MAX_VALUE_BYTES)
      throw refusal(`${quoted(path)} is larger than ${MAX_VALUE_BYTES >> 20} MB`);
    if ((bytes += sizes.get(id)!) > MAX_NEW_BYTES) throw refusal('it adds more than 2 GB');
  }
  await snapshot.marker();
  return ignored;
}

function quoted(path: string): string {
  return JSON.stringify(path.slice(0, 200));
}

import { RefusedError } from '../errors.ts';
import { MAX_KEY_DEPTH } from '../limits.ts';
import type { ObjectId, ObjectReader } from './repository.ts';
import { folderId, isFile, readTree } from './tree.ts';

export interface FileDifference {
  path: string;
  before: ObjectId | undefined;
  after: ObjectId | undefined;
}

/** The regular files that differ. Equal subtrees are never read; an undefined tree is empty. */
export async function diffTrees(
  objects: ObjectReader,
  before: ObjectId | undefined,
  after: ObjectId | undefined,
  prefix = '',
): Promise<FileDifference[]> {
  if (before === after) return [];
  if (prefix.split('/').length > MAX_KEY_DEPTH)
    throw new RefusedError(`${prefix} is nested deeper than ${MAX_KEY_DEPTH} levels.`);
  const [left, right] = await Promise.all([readTree(objects, before), readTree(objects, after)]);
  const files: FileDifference[] = [];
  const folders: Promise<FileDifference[]>[] = [];
  for (const name of new Set([...left.keys(), ...right.keys()])) {
    const [a, b] = [left.get(name), right.get(name)];
    if (a?.id === b?.id) continue;
    if (isFile(a) || isFile(b)) {
      files.push({
        path: prefix + name,
        before: isFile(a) ? a.id : undefined,
        after: isFile(b) ? b.id : undefined,
      });
    }
    if (folderId(a) !== folderId(b))
      folders.push(diffTrees(objects, folderId(a), folderId(b), `${prefix}${name}/`));
  }
  return [files, ...(await Promise.all(folders))].flat();
}

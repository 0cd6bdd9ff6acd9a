import { unsafeName } from '../backends/key.ts';
import { writeChanges } from '../backends/git-backend.ts';
import { MARKER_KEY, mergeMarkers } from '../backends/marker.ts';
import type { ObjectId, ObjectStore } from '../git/repository.ts';
import {
  FILE_MODE,
  FOLDER_MODE,
  folderId,
  isFile,
  readTree,
  writeTree,
  type TreeEntry,
} from '../git/tree.ts';
import { MAX_VALUE_BYTES } from '../limits.ts';
import { mergeContent, type Conflict, type Merged } from '../merge/merge-content.ts';
import { conflictRecords } from '../transaction/conflict-records.ts';
import { settleArchives } from './settle-archives.ts';

/** Base, ours and theirs. `undefined` is a missing file or an empty tree. */
export type Versions = readonly [ObjectId | undefined, ObjectId | undefined, ObjectId | undefined];

/** Gives the same tree whichever side is ours. */
export type TreeMerge = (objects: ObjectStore, trees: Versions) => Promise<ObjectId>;

/** The version that stands when at most one side changed anything. */
export function unopposed([base, ours, theirs]: Versions): { id: ObjectId | undefined } | undefined {
  if (ours === theirs || base === theirs) return { id: ours };
  return base === ours ? { id: theirs } : undefined;
}

export function readVersions(objects: ObjectStore, blobs: Versions): Promise<(Buffer | undefined)[]> {
  return Promise.all(blobs.map(async (id) => id && (await objects.readObject(id)).content));
}

/** Merges state file by file. Conflicts are recorded in the result. Subtrees that one side left alone are not read. */
export const mergeStateTrees: TreeMerge = async (objects, trees) => {
  const conflicts: [key: string, Conflict[]][] = [];

  const mergeFile = async (key: string, blobs: Versions): Promise<ObjectId | undefined> => {
    const plain = unopposed(blobs);
    if (plain) return plain.id;
    const [base, ours, theirs] = await readVersions(objects, blobs);
    const merged = mergeValue(key, base, ours, theirs);
    conflicts.push([key, merged.conflicts]);
    return merged.content && objects.writeObject('blob', merged.content);
  };

  const mergeFolder = async (prefix: string, ids: Versions): Promise<ObjectId | undefined> => {
    const plain = unopposed(ids);
    if (plain) return plain.id;
    const [base, ours, theirs] = await Promise.all([
      readTree(objects, ids[0]),
      readTree(objects, ids[1]),
      readTree(objects, ids[2]),
    ]);
    const merged = new Map<string, TreeEntry>();
    for (const name of new Set([...ours.keys(), ...theirs.keys()])) {
      if (unsafeName(name)) continue;
      const each = (idOf: typeof folderId): Versions => [
        idOf(base.get(name)),
        idOf(ours.get(name)),
        idOf(theirs.get(name)),
      ];
      const file = await mergeFile(prefix + name, each(fileId));
      const folder = await mergeFolder(`${prefix}${name}/`, each(folderId));
      if (folder) merged.set(name, { mode: FOLDER_MODE, id: folder });
      else if (file) merged.set(name, { mode: FILE_MODE, id: file });
      if (file && folder) {
        const displaced = (await objects.readObject(file)).content;
        conflicts.push([prefix + name, [{ title: 'A file and a folder have this name', displaced }]]);
      }
    }
    await settleArchives(objects, [base, ours, theirs], merged);
    return merged.size > 0 ? writeTree(objects, merged) : undefined;
  };

  const tree = await mergeFolder('', trees);
  return writeChanges(
    objects,
    tree,
    new Map(conflicts.flatMap(([key, found]) => [...conflictRecords(key, found)])),
  );
};

function fileId(entry: TreeEntry | undefined): ObjectId | undefined {
  return isFile(entry) ? entry.id : undefined;
}

function mergeValue(key: string, base?: Buffer, ours?: Buffer, theirs?: Buffer): Merged {
  if (key === MARKER_KEY) return { content: mergeMarkers(ours, theirs), conflicts: [] };
  const merged = mergeContent(key, base, ours, theirs);
  if (!ours || !theirs || (merged.content?.length ?? 0) <= MAX_VALUE_BYTES) return merged;
  const [content, displaced] = [ours, theirs].sort(Buffer.compare);
  return { content, conflicts: [{ title: 'Together the two versions are too large', displaced }] };
}

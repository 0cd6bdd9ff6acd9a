import { diffTrees } from '../git/diff-trees.ts';
import type { ObjectId, ObjectReader, ObjectStore } from '../git/repository.ts';
import { FILE_MODE, updateTree } from '../git/tree.ts';
import { readVersions, unopposed, type TreeMerge } from './merge-state-trees.ts';
import { mergeNote } from './note-records.ts';

/** Note blobs by the id of the annotated commit. */
export type NoteBlobs = Map<string, ObjectId>;

const FAN_OUT_ABOVE = 255;

/** Git splits a commit's id over any number of folders, so the slashes are dropped. Files that are not notes keep their path. */
export async function readNotesTree(objects: ObjectReader, tree: ObjectId | undefined): Promise<NoteBlobs> {
  const notes: NoteBlobs = new Map();
  for (const { path, after } of await diffTrees(objects, undefined, tree)) {
    const joined = path.replaceAll('/', '');
    notes.set(isCommitId(objects, joined) ? joined : path, after!);
  }
  return notes;
}

export function isCommitId({ idBytes }: ObjectReader, text: string): text is ObjectId {
  return text.length === idBytes * 2 && /^[0-9a-f]+$/.test(text);
}

export function writeNotesTree(objects: ObjectStore, notes: NoteBlobs): Promise<ObjectId> {
  const pathOf = (name: string): string =>
    notes.size > FAN_OUT_ABOVE && isCommitId(objects, name) ? `${name.slice(0, 2)}/${name.slice(2)}` : name;
  return updateTree(
    objects,
    undefined,
    Array.from(notes, ([name, id]) => [pathOf(name), { mode: FILE_MODE, id }] as const),
  );
}

export const mergeNotesTrees: TreeMerge = async (objects, trees) => {
  const [base, ours, theirs] = await Promise.all([
    readNotesTree(objects, trees[0]),
    readNotesTree(objects, trees[1]),
    readNotesTree(objects, trees[2]),
  ]);
  const merged: NoteBlobs = new Map();
  for (const commit of new Set([...ours.keys(), ...theirs.keys()])) {
    const blobs = [base.get(commit), ours.get(commit), theirs.get(commit)] as const;
    const plain = unopposed(blobs);
    const content = plain ? undefined : mergeNote(...(await readVersions(objects, blobs)));
    const id = content ? await objects.writeObject('blob', content) : plain?.id;
    if (id) merged.set(commit, id);
  }
  return writeNotesTree(objects, merged);
};

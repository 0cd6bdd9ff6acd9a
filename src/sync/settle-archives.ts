import type { ObjectId, ObjectStore } from '../git/repository.ts';
import { FILE_MODE, isFile, type Tree, type TreeEntry } from '../git/tree.ts';
import { archiveKeyOf, settleWithArchive } from '../merge/merge-archived.ts';

/** Corrects the `merged` folder where both sides changed a Markdown file or its archive. */
export async function settleArchives(
  objects: ObjectStore,
  [base, ours, theirs]: [Tree, Tree, Tree],
  merged: Map<string, TreeEntry>,
): Promise<void> {
  for (const name of new Set([...base.keys(), ...merged.keys()])) {
    if (!/\.md$/i.test(name) || /-archive\.md$/i.test(name)) continue;
    const names = [name, archiveKeyOf(name)];
    const ids = (tree: Tree): (ObjectId | undefined)[] =>
      names.map((one) => tree.get(one)).map((entry) => (isFile(entry) ? entry.id : undefined));
    const differ = (one: Tree, other: Tree): boolean => `${ids(one)}` !== `${ids(other)}`;
    if (!differ(base, ours) || !differ(base, theirs) || !differ(ours, theirs)) continue;

    const read = (tree: Tree): Promise<(Buffer | undefined)[]> =>
      Promise.all(ids(tree).map(async (id) => id && (await objects.readObject(id)).content));
    const files = await read(merged);
    const settled = settleWithArchive(await read(base), await read(ours), await read(theirs), files);
    for (const [index, content] of settled.entries()) {
      if (files[index]?.equals(content) === false)
        merged.set(names[index]!, { mode: FILE_MODE, id: await objects.writeObject('blob', content) });
    }
  }
}

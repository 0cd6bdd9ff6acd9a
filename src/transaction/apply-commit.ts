import { relativePath, resolvePath } from '../files.ts';
import { treeOf } from '../git/commit.ts';
import type { GitRepository } from '../git/git-repository.ts';
import { commitOnBranch, readIndex, updateIndex } from '../git/user-branch.ts';
import { FILE_MODE, findEntry, updateTree, type TreeEntry } from '../git/tree.ts';
import { sameBytes } from '../text.ts';
import type { CommitEdit, FileEdit } from './plan.ts';

/** Commits and stages exactly these edits. The user's other staged work stays staged. */
export async function applyCommit(
  git: GitRepository,
  root: string,
  { message, signed, head, index }: CommitEdit,
): Promise<void> {
  const inRepository = (edit: FileEdit): string =>
    relativePath(git.checkout.root, resolvePath(root, edit.path));

  /** A path that no longer holds what the plan saw is done already, or is the user's again. */
  const entriesFor = async (
    edits: FileEdit[],
    lookUp: (file: string) => Promise<TreeEntry | undefined>,
  ): Promise<[string, TreeEntry | undefined][]> => {
    const entries = await Promise.all(
      edits.map(async (edit): Promise<[string, TreeEntry | undefined][]> => {
        const current = await lookUp(inRepository(edit));
        if (!sameBytes(current && (await git.readObject(current.id)).content, edit.before)) return [];
        const mode =
          edit.mode?.after === undefined
            ? (current?.mode ?? FILE_MODE)
            : edit.mode.after & 0o100
              ? '100755'
              : FILE_MODE;
        return [[inRepository(edit), edit.after && { mode, id: await git.writeObject('blob', edit.after) }]];
      }),
    );
    return entries.flat();
  };

  const staged = await readIndex(git, index.map(inRepository));
  await updateIndex(git, await entriesFor(index, async (file) => staged.get(file)));
  const parent = await git.resolve('HEAD');
  const tree = await treeOf(git, parent);
  const changes = await entriesFor(head, (file) => findEntry(git, tree, file));
  if (changes.length > 0)
    await commitOnBranch(git, { tree: await updateTree(git, tree, changes), parent, message, signed });
}

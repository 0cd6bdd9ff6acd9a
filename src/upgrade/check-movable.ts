import type { Key } from '../backends/key.ts';
import { screenSecrets, type Revision } from '../backends/screen-secrets.ts';
import { listing, RefusedError } from '../errors.ts';
import { treeOf } from '../git/commit.ts';
import { readFile } from '../git/tree.ts';
import { filteredAmong } from '../git/user-branch.ts';
import type { Draft } from '../transaction/draft.ts';
import { inRepository, stillIgnored } from '../transaction/still-ignored.ts';

/** Stops a move of plain files into git that would expose something. Gives those that the user has git ignore. */
export async function checkMovable(
  draft: Draft,
  files: ReadonlyMap<Key, Buffer>,
  allowSecret: boolean,
): Promise<string[]> {
  const git = draft.workspace.requireGit('A git backend');
  // Where the files are now, which differs from the draft if the same plan renames the folder.
  const pathOf = (key: Key): string => `${draft.workspace.folderName}/${key}`;
  const paths = Array.from(files.keys(), pathOf);
  const revisions = async (): Promise<Revision[]> => {
    for (const content of files.values()) git.offerBlob(content);
    const tree = await treeOf(git, await git.resolve('HEAD'));
    return Promise.all(
      Array.from(files, async ([key, after]) => ({
        key: pathOf(key),
        before: await readFile(git, tree, inRepository(draft, pathOf(key))),
        after,
      })),
    );
  };
  const [filtered, ignored, toScreen] = await Promise.all([
    filteredAmong(
      git,
      paths.map((file) => inRepository(draft, file)),
    ),
    stillIgnored(draft, paths),
    allowSecret ? [] : revisions(),
  ]);
  if (filtered.length > 0) {
    throw new RefusedError(
      `${listing('Git filters these files, and a git backend would store them unfiltered:', filtered)}\n` +
        'Nothing was changed. Stay on the local backend, or remove their "filter" attribute.',
    );
  }
  await screenSecrets(toScreen);
  return [...ignored];
}

import * as path from 'node:path';
import { FolderSnapshot } from '../backends/folder-snapshot.ts';
import { parseKey } from '../backends/key.ts';
import { MARKER_KEY } from '../backends/marker.ts';
import { findSecrets } from '../backends/screen-secrets.ts';
import { BusyError, listing, RefusedError, UsageError } from '../errors.ts';
import { removeFile, replaceFile } from '../files.ts';
import { treeOf } from '../git/commit.ts';
import { diffTrees, type FileDifference } from '../git/diff-trees.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId } from '../git/repository.ts';
import type { GitOptions } from '../git/run-git.ts';
import { FILE_MODE } from '../git/tree.ts';
import { updateIndex } from '../git/user-branch.ts';
import { mergeContent } from '../merge/merge-content.ts';

/** The state branch, if this work tree has it checked out. Its ref then moves while its files and index stay. */
export async function checkedOutStateRef(git: GitRepository): Promise<string | undefined> {
  const ref = (await git.try(['symbolic-ref', '--quiet', 'HEAD'])).stdout.toString().trim();
  const isState =
    ref === 'refs/heads/squad-state' ||
    (ref.startsWith('refs/heads/squad-state-') && (await git.resolve(`HEAD:${MARKER_KEY}`)));
  return isState ? ref : undefined;
}

export async function stateCommitProblem(
  git: GitRepository,
  env: GitOptions['env'],
): Promise<string | undefined> {
  const tip = await git.resolve('HEAD');
  const missed = await missedChanges(git, tip);
  if (missed.length > 0) {
    return [
      listing(
        'this commit would undo newer entries in',
        missed.map((change) => change.path),
      ),
      listing('To merge them into your files, run this, then stage your edits again:', [
        'squad hooks refresh',
      ]),
    ].join('\n');
  }
  const staged = await diffTrees(
    git,
    await treeOf(git, tip),
    (await git.run(['write-tree'], { env })) as ObjectId,
  );
  const secrets = await findSecrets(
    await Promise.all(
      staged.map(async ({ path: key, before, after }) => ({
        key,
        before: await blob(git, before),
        after: await blob(git, after),
      })),
    ),
  );
  if (secrets.length === 0) return undefined;
  return listing(
    'refusing to commit what looks like a secret to the state branch (if it is none, pass --no-verify):',
    secrets.map(({ key, line, rule }) => `${key}, line ${line}: ${rule}`),
  );
}

/** Merges what the state has gained into the checked-out files. Gives their paths. */
export async function refreshStateCheckout(git: GitRepository, { dryRun = false } = {}): Promise<string[]> {
  if (!(await checkedOutStateRef(git)))
    throw new UsageError('Run this in a work tree that has the state branch checked out.');
  const { root } = git.checkout;
  const tip = (await git.resolve('HEAD'))!;
  const missed = await missedChanges(git, tip);
  const contents = new Map<string, Buffer | undefined>();
  for (const { path: file, before, after } of missed) {
    const ours = await new FolderSnapshot(root).readKey(parseKey(file));
    const { content, conflicts } = mergeContent(file, await blob(git, before), ours, await blob(git, after));
    if (conflicts.some(({ displaced }) => displaced))
      throw new RefusedError(
        `Your edit of ${file} cannot be merged. Copy it elsewhere, run "git restore -SW" on it, and try again.`,
      );
    contents.set(parseKey(file), content);
  }
  if (dryRun) return [...contents.keys()];
  for (const [file, content] of contents) {
    if (content) replaceFile(path.join(root, file), content);
    else removeFile(path.join(root, file), root);
  }
  await updateIndex(
    git,
    missed.map(({ path: file, after }) => [file, after && { mode: FILE_MODE, id: after }]),
  );
  const logged = await git.try(['update-ref', '--create-reflog', '-m', 'refresh', 'HEAD', tip, tip]);
  if (logged.status !== 0) throw new BusyError('The state changed again meanwhile. Run the command again.');
  return [...contents.keys()];
}

/** What the branch has gained since git last moved HEAD in this work tree. Our own moves are logged as `squad`. */
async function missedChanges(git: GitRepository, tip: ObjectId | undefined): Promise<FileDifference[]> {
  const { stdout } = await git.try([
    'log',
    '--walk-reflogs',
    '--no-show-signature',
    '--format=%H %gs',
    'HEAD',
    '--',
  ]);
  const base = /^([0-9a-f]+) (?!squad$)/m.exec(stdout.toString())?.[1] as ObjectId | undefined;
  return diffTrees(git, await treeOf(git, base), await treeOf(git, tip));
}

async function blob(git: GitRepository, id: ObjectId | undefined): Promise<Buffer | undefined> {
  return id && (await git.readObject(id)).content;
}

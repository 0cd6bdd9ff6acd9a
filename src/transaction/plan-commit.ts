import * as path from 'node:path';
import { classOf } from '../backends/ownership.ts';
import { RefusedError } from '../errors.ts';
import { treeOf } from '../git/commit.ts';
import type { ObjectId, ObjectReader } from '../git/repository.ts';
import { findEntry, readFile, SUBMODULE_MODE } from '../git/tree.ts';
import { operationInProgress, readIndex } from '../git/user-branch.ts';
import { mergeContent } from '../merge/merge-content.ts';
import { mergeText } from '../merge/merge-text.ts';
import { sameBytes, withNewlinesOf } from '../text.ts';
import type { Draft } from './draft.ts';
import type { FileEdit } from './plan.ts';
import { inRepository, stillIgnored } from './still-ignored.ts';

export function refuseDuringGitOperation({ workspace: { git } }: Draft): void {
  const operation = git && operationInProgress(git);
  if (operation)
    throw new RefusedError(
      `A git ${operation} is in progress. Finish it, or run "git ${operation} --abort", then try again.`,
    );
}

/** Has the draft's edits committed on the current branch, or only staged. The user's own changes stay as they are. */
export function commitDraft(
  draft: Draft,
  { message, stageOnly }: { message: string; stageOnly?: boolean },
): void {
  const git = draft.workspace.git;
  if (!git) return;
  refuseDuringGitOperation(draft);
  draft.planCommit = async (files) => {
    const candidates = files.filter((edit) => isCommittable(draft, edit.path));
    const names = candidates.map((edit) => inRepository(draft, edit.path));
    const [index, tree] = await Promise.all([
      readIndex(git, names),
      git.resolve('HEAD').then((head) => treeOf(git, head)),
    ]);
    await refuseSubmodules(git, tree, names);
    const ignored = await stillIgnored(
      draft,
      candidates.map((edit) => edit.path),
    );
    for (const { before } of candidates) if (before) git.offerBlob(before);
    const editsTo = async (read: (file: string) => Promise<Buffer | undefined>): Promise<FileEdit[]> => {
      const edits = candidates
        .filter((edit) => !ignored.has(edit.path))
        .map(async (edit) => {
          const before = await read(inRepository(draft, edit.path));
          return {
            ...edit,
            before,
            after: ourPartOf(edit, before),
            mode: before && edit.after ? undefined : edit.mode,
          };
        });
      return (await Promise.all(edits)).filter(({ before, after }) => !sameBytes(before, after));
    };
    const staged = await editsTo(
      async (file) => index.get(file) && (await git.readObject(index.get(file)!.id)).content,
    );
    const head = stageOnly ? [] : await editsTo((file) => readFile(git, tree, file));
    const signed = (await draft.gitConfig()).flag('commit.gpgsign') === true;
    return head.length + staged.length > 0 ? { message, signed, head, index: staged } : undefined;
  };
}

/** Committing a file below a submodule would put a plain folder in the submodule's place. */
async function refuseSubmodules(
  git: ObjectReader,
  tree: ObjectId | undefined,
  files: string[],
): Promise<void> {
  const folders = new Set(files.map((file) => path.posix.dirname(file)));
  for (const folder of folders) {
    if (folder === '.') continue;
    if ((await findEntry(git, tree, folder))?.mode === SUBMODULE_MODE)
      throw new RefusedError(
        `${folder} is a submodule, so this repository cannot commit files in it. Nothing was changed. ` +
          'Make it a plain folder and commit that, then try again.',
      );
    folders.add(path.posix.dirname(folder));
  }
}

function isCommittable(draft: Draft, file: string): boolean {
  const name = inRepository(draft, file);
  const key = /^\.(?:squad|ai-team)\/(.*)/.exec(file)?.[1];
  return (
    !path.isAbsolute(name) &&
    !/^(\.\.|\.git)\//.test(name) &&
    (key === undefined || classOf(key) !== 'private')
  );
}

/** What git should hold in place of `tracked`: our edit, without the user's uncommitted changes to the same file. */
function ourPartOf(
  { path: file, key, before, after }: FileEdit,
  tracked: Buffer | undefined,
): Buffer | undefined {
  if (!after || key || sameBytes(before, tracked)) return after;
  // An untracked file of the user's stays untracked. The team cannot work without its own.
  if (!tracked) return file.startsWith('.squad/') ? after : undefined;
  const [base = '', ours = '', theirs = ''] = [before, after, tracked].map((bytes) =>
    bytes?.toString('latin1').replaceAll('\r\n', '\n'),
  );
  const merged = mergeText(base, ours, theirs) ?? forcedMerge(file, base, ours, theirs);
  return Buffer.from(withNewlinesOf(tracked.toString('latin1'), merged), 'latin1');
}

/** For edits that touch the user's: JSON merges by key, lists of rules by line, and a file that we own is ours. */
function forcedMerge(file: string, base: string, ours: string, theirs: string): string {
  if (file.endsWith('.json')) {
    const [a, b, c] = [base, ours, theirs].map((text) => Buffer.from(text, 'latin1'));
    const { content, conflicts } = mergeContent(file, a, b, c);
    return content && conflicts.length === 0 ? content.toString('latin1') : ours;
  }
  const [baseLines, ourLines] = [new Set(base.split('\n')), new Set(ours.split('\n'))];
  const kept = theirs
    .replace(/\n$/, '')
    .split('\n')
    .filter((line) => ourLines.has(line) || !baseLines.has(line));
  const added = ours.split('\n').filter((line) => !baseLines.has(line) && line !== '');
  return `${[...kept, ...added].join('\n')}\n`;
}

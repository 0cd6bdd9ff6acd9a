import * as fs from 'node:fs';
import * as path from 'node:path';
import { GitBackend } from '../backends/git-backend.ts';
import type { Key } from '../backends/key.ts';
import { MARKER_KEY } from '../backends/marker.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import type { StateBackend } from '../backends/state-backend.ts';
import { BusyError, MissingError } from '../errors.ts';
import {
  isInside,
  readIfPresent,
  relativePath,
  removeEmptyFolders,
  removeFile,
  resolvePath,
  stageFile,
  statOf,
  unlessMissing,
} from '../files.ts';
import { treeOf } from '../git/commit.ts';
import { setLocalConfig } from '../git/git-config.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { RefName } from '../git/repository.ts';
import { findEntry, isFile } from '../git/tree.ts';
import { sameBytes } from '../text.ts';
import { applyCommit } from './apply-commit.ts';
import type { FileEdit, Plan } from './plan.ts';
import { reconcile } from './reconcile.ts';

/** Where a plan is applied. */
export interface Site {
  root: string;
  git: GitRepository | undefined;
  customBackend: StateBackend | undefined;
}

/**
 * Refs move, then files are replaced by rename, then old files go. Every step can be repeated, so running
 * this again finishes a plan that a crash interrupted. Gives the files that it left alone because someone
 * had edited them.
 */
export async function applyPlan(site: Site, plan: Plan): Promise<string[]> {
  // New contents are written first: a full disk or a read-only folder then stops us before anything moves.
  const staged = new Map<FileEdit, string>();
  try {
    for (const edit of plan.files) {
      if (edit.after)
        staged.set(
          edit,
          stageFile(resolvePath(site.root, edit.path), edit.after, { mode: edit.mode?.after }),
        );
    }
    await applyRefs(site, plan);
    await (plan.move && site.git ? copyMemory(site, site.git, plan) : applyStates(site, plan));
    for (const { key, after } of plan.gitConfig) if (site.git) await setLocalConfig(site.git, key, after);
    const inOrder = plan.files.toSorted((a, b) => Number(!a.after) - Number(!b.after));
    const skipped = inOrder.filter((edit) => !applyFile(site, edit, staged)).map((edit) => edit.path);
    removeEmptiedFolders(site, plan);
    if (plan.commit && site.git) await applyCommit(site.git, site.root, plan.commit);
    return skipped;
  } finally {
    for (const temporary of staged.values()) removeFile(temporary, site.root);
  }
}

async function applyRefs({ git }: Site, { refs }: Plan): Promise<void> {
  // One by one: git cannot delete `a` and create `a/b` in one transaction.
  for (const update of refs) {
    if (!git || (await git.resolveRef(update.name)) === update.after) continue;
    if (!(await git.updateRefs([update])))
      throw new BusyError(`${update.name} was changed by another program. Run the command again.`);
  }
}

async function applyStates(site: Site, plan: Plan): Promise<void> {
  for (const ref of new Set(plan.state.map((edit) => edit.ref))) await applyState(site, plan, ref);
}

async function applyState({ git, customBackend }: Site, plan: Plan, ref: RefName | undefined): Promise<void> {
  const backend = ref && git ? new GitBackend('orphan', git, ref) : customBackend;
  if (!backend)
    throw new MissingError(
      'This change was made to a custom backend. Open the team with that backend to finish or undo it.',
    );
  const edits = plan.state.filter((edit) => edit.ref === ref);
  await backend.commit(async (snapshot: Snapshot) => {
    const changes = new Map<Key, Buffer | undefined>();
    for (const edit of edits) {
      const current = await snapshot.readKey(edit.key);
      const { content } = reconcile(edit.key, edit, current);
      if (!sameBytes(content, current)) changes.set(edit.key, content);
    }
    return changes;
  }, plan);
}

/** Files that were committed are in git already. Git itself must find every copy before an original is deleted. */
async function copyMemory(site: Site, git: GitRepository, plan: Plan): Promise<void> {
  const head = await treeOf(git, await git.resolve('HEAD'));
  const committed = await Promise.all(
    plan.files.map((edit) =>
      findEntry(git, head, relativePath(git.checkout.root, resolvePath(site.root, edit.path))),
    ),
  );
  await git.relyingOn(
    committed.filter(isFile).map(({ id }) => id),
    () => applyStates(site, plan),
  );
  const refs = new Set(plan.state.flatMap(({ ref, key }) => (key === MARKER_KEY ? [] : (ref ?? []))));
  if (refs.size > 0) await git.run(['rev-list', '--objects', '--quiet', '--no-walk', ...refs, '--']);
}

function removeEmptiedFolders({ root, git }: Site, { files }: Plan): void {
  const removed = files.filter(({ after }) => !after).map((edit) => resolvePath(root, edit.path));
  for (const folder of new Set(removed.map((file) => path.dirname(file))))
    if (!git || !isInside(git.checkout.commonDir, folder + path.sep)) removeEmptyFolders(folder, root);
}

function applyFile({ root }: Site, edit: FileEdit, staged: Map<FileEdit, string>): boolean {
  const file = resolvePath(root, edit.path);
  const stats = statOf(file);
  const current = !stats || stats.isDirectory() ? undefined : readIfPresent(file);
  const untouched = sameBytes(current, edit.before) || sameBytes(current, edit.after);
  if (!untouched && !edit.key) return false;
  const content = untouched ? edit.after : reconcile(edit.key!, edit, current).content;
  if (!content) {
    if (!stats?.isDirectory()) unlessMissing(() => fs.unlinkSync(file));
  } else if (content === edit.after) {
    fs.renameSync(staged.get(edit)!, file);
    staged.delete(edit);
  } else fs.renameSync(stageFile(file, content), file);
  return true;
}

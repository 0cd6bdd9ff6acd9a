import * as path from 'node:path';
import type { Key } from '../backends/key.ts';
import { formatMarker, MARKER_KEY, parseMarker } from '../backends/marker.ts';
import { isInside } from '../files.ts';
import { treeOf } from '../git/commit.ts';
import { diffTrees } from '../git/diff-trees.ts';
import type { RefUpdate } from '../git/repository.ts';
import { sameBytes } from '../text.ts';
import type { Draft } from './draft.ts';
import { reversedPlan, type FileEdit, type Plan, type StateEdit } from './plan.ts';
import { refuseDuringGitOperation } from './plan-commit.ts';
import { reconcile } from './reconcile.ts';
import { reverseMove } from './reverse-move.ts';

/** Drafts the opposite of `plan`, keeping entries written since. Gives whatever has later edits that it would overwrite. */
export async function draftReversal(draft: Draft, plan: Plan): Promise<string[]> {
  const edited: string[] = [];
  const reverse = async (part: Plan): Promise<void> => {
    const back = reversedPlan(part);
    for (const edit of back.files) if (!reverseFile(draft, edit)) edited.push(edit.path);
    for (const edit of back.state) if (!(await reverseKey(draft, edit))) edited.push(edit.key);
    for (const { name, before, after } of back.refs) {
      if ((await draft.ref(name)) === before) await draft.setRef(name, after);
      else if (!(await reverseNotes(draft, { name, before, after }))) edited.push(name);
    }
    for (const { key, before, after } of back.gitConfig) {
      if ([before, after].includes((await draft.gitConfig()).local(key)))
        await draft.setGitConfig(key, after);
      else edited.push(`git config ${key}`);
    }
    if (back.commit) refuseDuringGitOperation(draft);
    draft.planCommit = async () => back.commit;
  };
  await (plan.move ? reverseMove(draft, plan, plan.move, reverse) : reverse(plan));
  return edited;
}

function reverseFile({ files, workspace }: Draft, edit: FileEdit): boolean {
  const file = path.resolve(workspace.root, edit.path);
  const current = files.read(file);
  // Our own notes about this clone change by themselves, and are nobody's edit.
  const untouched =
    sameBytes(current, edit.before) || sameBytes(current, edit.after) || isInside(workspace.controlDir, file);
  const { content, clean } = edit.key
    ? reconcile(edit.key, edit, current)
    : { content: edit.after, clean: untouched };
  if (content) files.write(file, content, { mode: edit.mode?.after });
  else files.remove(file);
  return clean;
}

async function reverseKey(draft: Draft, edit: StateEdit): Promise<boolean> {
  const store = await draft.store(edit.ref);
  if (edit.key === MARKER_KEY) {
    // Markers only ever count up, so that teammates who saw a move follow it back.
    store.set(
      edit.key,
      edit.after && formatMarker({ ...parseMarker(edit.after), generation: draft.authority.generation + 1 }),
    );
    return true;
  }
  const { content, clean } = reconcile(edit.key, edit, await store.readKey(edit.key));
  store.set(edit.key, content);
  return clean;
}

/** Every sync moves a notes ref, so there a note that nobody has changed since is taken back by a new commit. */
async function reverseNotes(draft: Draft, { name, before, after }: RefUpdate): Promise<boolean> {
  const git = draft.workspace.requireGit(name);
  if (!/^refs\/notes\/squad[^/]*\//.test(name) || !before) return false;
  // A sync replaces unpublished commits, and git prunes them in time.
  for (const commit of [before, after])
    if (commit && !(await git.resolve(`${commit}^{commit}`))) return false;
  const store = await draft.store(name);
  for (const change of await diffTrees(git, await treeOf(git, before), await treeOf(git, after))) {
    const [written, earlier] = await Promise.all(
      [change.before, change.after].map(async (id) => id && (await git.readObject(id)).content),
    );
    if (!sameBytes(await store.readKey(change.path as Key), written)) return false;
    store.set(change.path as Key, earlier);
  }
  return true;
}

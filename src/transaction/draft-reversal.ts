import * as path from 'node:path';
import { sameBytes } from '../text.ts';
import type { Draft } from './draft.ts';
import { reversedPlan, type Plan } from './plan.ts';
import { reconcile } from './reconcile.ts';

/** Drafts the opposite of `plan`, keeping entries written since. Gives whatever has later edits that it would overwrite. */
export async function draftReversal(draft: Draft, plan: Plan): Promise<string[]> {
  const back = reversedPlan(plan);
  const edited: string[] = [];
  for (const edit of back.files) {
    const file = path.resolve(draft.workspace.root, edit.path);
    const current = draft.files.read(file);
    const untouched = sameBytes(current, edit.before) || sameBytes(current, edit.after);
    const { content, clean } = edit.key
      ? reconcile(edit.key, edit, current)
      : { content: edit.after, clean: untouched };
    if (!clean) edited.push(edit.path);
    else if (content) draft.files.write(file, content, { mode: edit.mode?.after });
    else draft.files.remove(file);
  }
  for (const edit of back.state) {
    const store = edit.ref ? await draft.store(edit.ref) : draft.state;
    const { content, clean } = reconcile(edit.key, edit, await store.readKey(edit.key));
    if (!clean) edited.push(edit.key);
    else if ('set' in store && edit.ref) (await draft.store(edit.ref)).set(edit.key, content);
    else if (content) draft.state.write(edit.key, content);
    else draft.state.delete(edit.key);
  }
  for (const { name, before, after } of back.refs) {
    if ((await draft.ref(name)) === before) await draft.setRef(name, after);
    else edited.push(name);
  }
  for (const { key, before, after } of back.gitConfig) {
    if ([before, after].includes((await draft.gitConfig()).local(key))) await draft.setGitConfig(key, after);
    else edited.push(`git config ${key}`);
  }
  draft.planCommit = async () => back.commit;
  return edited;
}

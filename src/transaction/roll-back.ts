import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import { readIfPresent, resolvePath, statOf } from '../files.ts';
import { readCommit } from '../git/commit.ts';
import type { RefName, RefUpdate } from '../git/repository.ts';
import { sameBytes } from '../text.ts';
import { commitMessage } from '../backends/commit-message.ts';
import { applyPlan, type Site } from './apply-plan.ts';
import { reversedPlan, type Plan } from './plan.ts';

/** Takes back the part of a plan that was applied before it failed. The write lock has been held throughout. */
export async function rollBack(site: Site, plan: Plan): Promise<void> {
  const { git, root } = site;
  const back = reversedPlan(plan);
  const files = back.files.filter((edit) => {
    const file = resolvePath(root, edit.path);
    return !statOf(file)?.isDirectory() && !sameBytes(readIfPresent(file), edit.after);
  });
  // Files first: memory must be back in place before the commit that holds its copy goes.
  await applyPlan(site, { ...back, files, refs: [], state: back.state.filter(({ ref }) => !ref) });
  if (!git) return;
  for (const ref of new Set(plan.state.flatMap((edit) => edit.ref ?? []))) {
    const update = await withoutOurCommit(site, plan, ref);
    if (update) await git.updateRefs([update]);
  }
  for (const update of back.refs) await git.updateRefs([update]);
}

async function withoutOurCommit({ git }: Site, plan: Plan, name: RefName): Promise<RefUpdate | undefined> {
  const tip = await git!.resolveRef(name);
  if (!tip) return undefined;
  const { parents, message } = await readCommit(git!, tip);
  const earlier = await TreeSnapshot.at(git!, parents[0]);
  if (message.trimEnd() !== commitMessage(plan) || parents.length > 1) return undefined;
  for (const edit of plan.state)
    if (edit.ref === name && !sameBytes(await earlier.readKey(edit.key), edit.before)) return undefined;
  return { name, before: tip, after: parents[0] };
}

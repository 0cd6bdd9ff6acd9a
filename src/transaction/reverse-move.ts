import type { Key } from '../backends/key.ts';
import { readCommit } from '../git/commit.ts';
import { sameBytes } from '../text.ts';
import type { Draft } from './draft.ts';
import { knownRemoteCopy, markerOf, markHandOver, setMerged } from './hand-over.ts';
import { openHome, readMemory, refOf } from './memory-home.ts';
import type { Edit, Home, Plan } from './plan.ts';
import { commitDraft } from './plan-commit.ts';
import { returnBase } from './return-base.ts';

/**
 * The part of undoing a move that a plain reversal cannot do: what was written in the new home since is
 * carried back to the old one. `reverseRest` reverses every edit outside the new home.
 */
export async function reverseMove(
  draft: Draft,
  plan: Plan,
  { from, to }: { from: Home; to: Home },
  reverseRest: (rest: Plan) => Promise<void>,
): Promise<void> {
  const [ref, oldRef] = [refOf(to), refOf(from)];
  const shareLogs = from.shareLogs || to.shareLogs;
  const home = await openHome(draft, ref);
  const now = await readMemory(home.snapshot, shareLogs);
  const left = oldRef && (await returnBase(draft, await markerOf(draft, oldRef), shareLogs));
  const generation = draft.authority.generation + 1;
  const inNewHome = ref
    ? plan.state.filter((edit) => edit.ref === ref)
    : plan.files.filter((edit) => edit.key);
  const copied = new Map<Key, Edit>(inNewHome.map((edit) => [edit.key!, edit]));
  const skipped = new Set<unknown>(inNewHome);
  await reverseRest({
    ...plan,
    state: plan.state.filter((edit) => !skipped.has(edit)),
    files: plan.files.filter((edit) => !skipped.has(edit)),
    refs: plan.refs.filter(({ name }) => name !== ref),
  });

  const old = await openHome(draft, oldRef);
  const restored = await readMemory(old.snapshot, shareLogs);
  for (const key of new Set([...now.keys(), ...restored.keys()])) {
    // What the plan itself created, as `init` does, has no earlier self to return to.
    const edit = copied.get(key);
    if (edit && !edit.before && !restored.has(key) && sameBytes(edit.after, now.get(key))) continue;
    // Entries that the new home held before the move came from neither side, and must come back too.
    const copy = edit && !edit.before && restored.has(key) ? edit.after : restored.get(key);
    const base = left ? left.get(key) : copy;
    setMerged(draft, old, key, [base, restored.get(key), now.get(key)]);
  }

  if (!ref) for (const key of now.keys()) home.set(key, copied.get(key)?.before);
  const tip = ref && (await draft.ref(ref));
  const published = ref && (await knownRemoteCopy(draft, ref));
  const neverUsed = tip && !published && (await readCommit(draft.workspace.git!, tip)).parents.length === 0;
  await (ref && neverUsed ? draft.setRef(ref, undefined) : markHandOver(draft, to, from, generation));
  // Plain files have no marker, so only a config that counts this move outranks the one that teammates have.
  const counted = published && !oldRef;
  if (counted)
    draft.updateConfig({ stateBackend: 'local', stateGeneration: generation, stateSlug: from.slug });
  // The opposite of the plan's commit would leave out that config, and memory that was committed since.
  if (plan.commit && (counted || !ref))
    commitDraft(draft, { message: `Undo: ${plan.message}`, stageOnly: plan.commit.head.length === 0 });
  if (published || (oldRef && (await knownRemoteCopy(draft, oldRef))))
    draft.workspace.caller.warn('For teammates to follow, push this branch and run "squad sync".');
  draft.move = { from: to, to: from };
}

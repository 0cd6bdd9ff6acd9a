import type { Key } from '../backends/key.ts';
import { readCommit } from '../git/commit.ts';
import { sameBytes } from '../text.ts';
import type { Draft } from './draft.ts';
import { knownRemoteCopy, markHandOver, setMerged } from './hand-over.ts';
import { openHome, readMemory, refOf } from './memory-home.ts';
import type { Edit, Home, Plan } from './plan.ts';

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
  const ref = refOf(to);
  const home = await openHome(draft, ref);
  const now = await readMemory(home.snapshot, to.shareLogs);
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

  const old = await openHome(draft, refOf(from));
  const restored = await readMemory(old.snapshot, to.shareLogs);
  for (const key of new Set([...now.keys(), ...restored.keys()])) {
    // What the plan itself created, as `init` does, has no earlier self to return to.
    const edit = copied.get(key);
    if (edit && !edit.before && !restored.has(key) && sameBytes(edit.after, now.get(key))) continue;
    const base = edit && restored.has(key) ? edit.after : restored.get(key);
    setMerged(draft, old, key, [base, restored.get(key), now.get(key)]);
  }

  if (!ref) for (const key of now.keys()) home.set(key, copied.get(key)?.before);
  const tip = ref && (await draft.ref(ref));
  const neverUsed =
    ref &&
    tip &&
    (await readCommit(draft.workspace.git!, tip)).parents.length === 0 &&
    !(await knownRemoteCopy(draft, ref));
  await (neverUsed ? draft.setRef(ref, undefined) : markHandOver(draft, to, from, generation));
  draft.move = { from: to, to: from };
}

import * as z from 'zod/mini';
import { entryIdentity } from '../merge/entries.ts';
import { defineOperation } from '../operation.ts';
import { plainText, plural } from '../text.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { planCompaction, type Move } from './compact.ts';
import { requireDurableMoves } from './durability.ts';
import { joinEntries, storedEntries } from './entry-bytes.ts';
import { withEntry } from './entry-text.ts';
import { inboxHeading } from './inbox.ts';
import { DECISIONS } from './memory-kinds.ts';
import { budgets, inboxKeys } from './nap-due.ts';

export interface NapResult {
  /** The inbox files that were folded into `decisions.md`. */
  folded: string[];
  moves: Move[];
  /** New files in the work tree, which belong in the same commit as the files that were shortened. */
  untracked: string[];
}

/** Stored text only moves, so there is nothing new to screen. */
const ONLY_MOVES = { message: 'Nap: fold the inbox and archive old entries', allowSecret: true };

export const nap = defineOperation(
  z.object({ deep: z.optional(z.boolean().check(z.describe('Compact to half the usual sizes'))) }),
  (workspace, { deep }): Promise<NapResult> =>
    change(workspace, ONLY_MOVES, async (draft) => {
      const hadDecisions = await draft.state.exists(DECISIONS);
      const folded = await planInboxFold(draft);
      const moves: Move[] = [];
      for (const [key, bytes] of await budgets(draft.state))
        moves.push(...(await planCompaction(draft, key, deep ? bytes / 2 : bytes)));
      await requireDurableMoves(draft, [...folded.map((from) => ({ from, to: DECISIONS })), ...moves]);
      const created = moves.filter((move) => move.created).map(({ to }) => to);
      if (!hadDecisions && folded.length > 0) created.push(DECISIONS);
      const inWorkTree = workspace.git && !draft.authority.ref && !workspace.customBackend;
      return { folded, moves, untracked: inWorkTree ? created.map((key) => draft.pathOf(key)) : [] };
    }),
);

/** Appends each inbox file to `decisions.md` and deletes it. Gives their keys. */
async function planInboxFold(draft: Draft): Promise<string[]> {
  const keys = await inboxKeys(draft.state);
  if (keys.length === 0) return keys;
  const decisions = await draft.state.read(DECISIONS);
  const known = new Set(
    storedEntries(DECISIONS, decisions ?? Buffer.alloc(0)).entries.map(({ text }) => entryIdentity(text)),
  );
  const added: Buffer[] = [];
  for (const key of keys) {
    const content = (await draft.state.read(key))!;
    const { entries } = storedEntries(key, content);
    const heading = inboxHeading(key, plainText(content));
    const identity = entryIdentity(heading + plainText(content));
    draft.state.delete(key);
    if (!identity || known.has(identity)) continue;
    known.add(identity);
    const gap = added.length === 0 ? '' : added.at(-1)!.at(-1) === 10 ? '\n' : '\n\n';
    added.push(joinEntries(Buffer.from(gap + heading), entries));
  }
  if (added.length > 0) draft.state.write(DECISIONS, withEntry(decisions, Buffer.concat(added), 'Decisions'));
  return keys;
}

export function formatNap({ folded, moves, untracked }: NapResult): string {
  const lines = [
    ...(folded.length > 0 ? [`Folded ${plural(folded.length, 'inbox file')} into ${DECISIONS}.`] : []),
    ...moves.map(
      ({ from, to, entries }) => `Moved ${plural(entries, 'entry', 'entries')} from ${from} to ${to}.`,
    ),
    ...(untracked.length > 0 ? [`Add the new files to your next commit: ${untracked.join(' ')}`] : []),
  ];
  return lines.join('\n') || 'Nothing to do: the inbox is empty and memory is within its budgets.';
}

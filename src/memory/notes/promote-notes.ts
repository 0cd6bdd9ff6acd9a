import * as z from 'zod/mini';
import { defaultBranchTips } from '../../backends/default-branch.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import { findSecrets } from '../../backends/screen-secrets.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { MissingError } from '../../errors.ts';
import type { GitRepository } from '../../git/git-repository.ts';
import type { ObjectId } from '../../git/repository.ts';
import { defineOperation } from '../../operation.ts';
import { allowedNotes, screenedText } from '../../sync/publish-notes.ts';
import { parseNote } from '../../sync/note-records.ts';
import { formatJson } from '../../text.ts';
import { change } from '../../transaction/change.ts';
import { CODE_BRANCHES, commitsOutside, findLandings, presentAmong } from './find-landings.ts';
import { keptIds } from './kept-notes.ts';
import {
  fieldText,
  hasFlag,
  ownerNamed,
  readNotes,
  requireTwoLayer,
  resolveCommit,
  type Note,
} from './note.ts';
import { planKeeping, type Due } from './plan-keeping.ts';

export interface Promotion {
  /** Added to `decisions.md` by this run. */
  promoted: Note[];
  archived: Note[];
  /** Marked for promotion, with work that is not known to be on the default branch. */
  waiting: Note[];
}

const FLAGS = { promoted: 'promote_to_permanent', archive: 'archive_on_close' } as const;

const promoteInput = z.object({
  /** Promotes the notes on this commit, wherever it is. */
  commit: z.optional(z.string()),
  /** Only this agent's notes. */
  ref: z.optional(z.string()),
  /** As a sync runs it: only the remote's default branch counts, and no branch is taken for dropped. */
  automatic: z.optional(z.boolean()),
  allowSecret: z.optional(z.boolean()),
});

/** Makes notes permanent once their work is on the default branch, and archives those of closed branches. */
export const promoteNotes = defineOperation(promoteInput, async (workspace, input): Promise<Promotion> => {
  const git = await requireTwoLayer(workspace);
  const forced = input.commit === undefined ? undefined : await resolveCommit(git, input.commit);
  const notes = (await readNotes(workspace)).filter(
    ({ owner, commits }) =>
      (!input.ref || owner === ownerNamed(input.ref)) && (!forced || commits.includes(forced)),
  );
  if (notes.length === 0 && (forced || input.ref))
    throw new MissingError(
      `There are no notes ${forced ? `on ${input.commit}` : `in ${input.ref}`}. "squad notes list" shows them all.`,
    );
  for (const { owner, commits } of notes.filter(hidesFlag))
    workspace.caller.warn(
      `${owner}'s note on ${commits[0]!.slice(0, 12)} is not valid JSON, so it cannot be promoted. Fix it with "git notes edit".`,
    );
  const due = await notYetKept((await workspace.authority()).snapshot, notes);
  const places = forced
    ? new Map(due.map((item) => [item, forced]))
    : await placesOf(git, due, input.automatic === true);
  if (!input.allowSecret || workspace.caller.face === 'mcp')
    for (const item of places.keys()) if (await holdsSecret(workspace, item.note)) places.delete(item);

  const waiting = due
    .filter((item) => item.shelf === 'promoted' && !places.has(item))
    .map(({ note }) => note);
  if (places.size === 0) return { promoted: [], archived: [], waiting };
  const options = {
    message: 'Promote notes',
    allowSecret: true,
    ...(input.automatic && { undoable: false as const }),
  };
  return { ...(await change(workspace, options, (draft) => planKeeping(draft, places))), waiting };
});

/** Broken JSON is read as plain text, and the flag in it with it. */
function hidesFlag({ fields }: Note): boolean {
  return (
    Object.keys(fields).length === 1 &&
    Object.values(FLAGS).some((flag) => fieldText({ fields }, 'content').includes(`"${flag}"`))
  );
}

async function notYetKept(snapshot: Snapshot, notes: readonly Note[]): Promise<Due[]> {
  const due: Due[] = [];
  for (const shelf of ['promoted', 'archive'] as const) {
    const flagged = notes.filter((note) => hasFlag(note, FLAGS[shelf]));
    const kept = flagged.length > 0 ? await keptIds(snapshot, shelf) : undefined;
    for (const note of flagged) if (!kept?.has(note.id)) due.push({ note, shelf });
  }
  return due;
}

/** The commit to file each note under, for the notes whose time has come. */
async function placesOf(
  git: GitRepository,
  due: readonly Due[],
  automatic: boolean,
): Promise<Map<Due, ObjectId>> {
  const places = new Map<Due, ObjectId>();
  if (due.length === 0) return places;
  const noted = [...new Set(due.flatMap(({ note }) => note.commits))];
  // A commit that this clone lacks may be a teammate's unpushed work, so it is never taken for dropped.
  const present = new Set(await presentAmong(git, noted));
  const tips = await defaultBranchTips(git, !automatic);
  const landings = await findLandings(
    git,
    tips,
    due.map(({ note }) => note),
  );
  const head = await git.resolve('HEAD');
  const alive = automatic ? undefined : await commitsOutside(git, tips, CODE_BRANCHES, head ? [head] : []);
  for (const item of due) {
    const { commits } = item.note;
    const arrivals = commits.flatMap((commit) => landings.get(commit) ?? []);
    const dropped = alive && commits.some((id) => present.has(id)) && !commits.some((id) => alive.has(id));
    const place = arrivals.sort()[0] ?? (item.shelf === 'archive' && dropped ? commits[0] : undefined);
    if (place) places.set(item, place);
  }
  return places;
}

/** One bad note waits, and does not hold up the others. */
async function holdsSecret(workspace: Workspace, note: Note): Promise<boolean> {
  const text = formatJson(note.fields);
  const [finding] = await findSecrets([{ key: note.id, before: undefined, after: screenedText({ text }) }]);
  if (!finding || allowedNotes(workspace).has(parseNote(Buffer.from(text))[0]!.id)) return false;
  workspace.caller.warn(
    `${note.owner}'s note on ${note.commits[0]!.slice(0, 12)} holds what looks like a secret (${finding.rule}), so it waits. Edit it, or run "squad notes promote --allow-secret".`,
  );
  return true;
}

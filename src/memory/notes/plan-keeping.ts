import { readCommit } from '../../git/commit.ts';
import type { GitRepository } from '../../git/git-repository.ts';
import type { ObjectId } from '../../git/repository.ts';
import { formatJson } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';
import { withEntry } from '../entry-text.ts';
import { DECISIONS } from '../memory-kinds.ts';
import { decisionEntry } from './decision-entry.ts';
import { presentAmong } from './find-landings.ts';
import { keptIds, keptKey, type Shelf } from './kept-notes.ts';
import type { Note } from './note.ts';

export interface Due {
  note: Note;
  shelf: Shelf;
}

/** Files each note under its commit, and adds the promoted ones to the decisions. */
export async function planKeeping(
  { state, workspace }: Draft,
  places: Map<Due, ObjectId>,
): Promise<{ promoted: Note[]; archived: Note[] }> {
  const git = workspace.requireGit('Notes');
  // Asked again under the lock: another process may have promoted meanwhile.
  const kept = { promoted: await keptIds(state, 'promoted'), archive: await keptIds(state, 'archive') };
  const done: Record<Shelf, Note[]> = { promoted: [], archive: [] };
  const entries: string[] = [];
  for (const [{ note, shelf }, commit] of places) {
    if (kept[shelf].has(note.id)) continue;
    state.write(keptKey(shelf, note, commit), formatJson(note.fields));
    if (shelf === 'promoted') entries.push(decisionEntry(note, await authorDate(git, note)));
    done[shelf].push({ ...note, commits: [commit] });
  }
  if (entries.length > 0)
    state.write(DECISIONS, withEntry(await state.read(DECISIONS), entries.join('\n'), 'Decisions'));
  return { promoted: done.promoted, archived: done.archive };
}

/** Rewrites keep it, so every copy of the note gives the same. */
async function authorDate(git: GitRepository, note: Note): Promise<Date> {
  const commits = await Promise.all((await presentAmong(git, note.commits)).map((id) => readCommit(git, id)));
  return new Date(Math.min(...commits.map(({ date }) => date.getTime())));
}

import * as z from 'zod/mini';
import { defineOperation } from '../../operation.ts';
import { slugify } from '../../text.ts';
import { keptIds } from './kept-notes.ts';
import { hasFlag, ownerNamed, readNotes, requireTwoLayer, resolveCommit, type Note } from './note.ts';

export interface ListedNote extends Note {
  /** `waiting` is marked for promotion and not yet promoted. */
  status: 'promoted' | 'waiting' | 'archived' | 'attached';
}

export const listNotes = defineOperation(
  z.object({ commit: z.optional(z.string()), agent: z.optional(z.string()) }),
  async (workspace, input): Promise<ListedNote[]> => {
    const git = await requireTwoLayer(workspace);
    const commit = input.commit === undefined ? undefined : await resolveCommit(git, input.commit);
    const { snapshot } = await workspace.authority();
    const [promoted, archived] = await Promise.all([
      keptIds(snapshot, 'promoted'),
      keptIds(snapshot, 'archive'),
    ]);
    const statusOf = (note: Note): ListedNote['status'] => {
      if (promoted.has(note.id)) return 'promoted';
      if (hasFlag(note, 'promote_to_permanent')) return 'waiting';
      return archived.has(note.id) ? 'archived' : 'attached';
    };
    return (await readNotes(workspace))
      .filter(({ owner }) => !input.agent || slugify(owner) === slugify(ownerNamed(input.agent)))
      .filter(({ commits }) => !commit || commits.includes(commit))
      .map((note) => ({ ...note, status: statusOf(note) }));
  },
);

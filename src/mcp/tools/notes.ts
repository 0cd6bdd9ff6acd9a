import * as z from 'zod/mini';
import { addNote, noteInput } from '../../memory/notes/add-note.ts';
import { describeExplanation, describeNotes, describePromotion } from '../../memory/notes/describe-notes.ts';
import { listNotes } from '../../memory/notes/list-notes.ts';
import { promoteNotes } from '../../memory/notes/promote-notes.ts';
import { why } from '../../memory/notes/why.ts';
import { defineTool } from '../tool.ts';

export default [
  defineTool({
    name: 'squad_notes_add',
    description: 'Attach a decision or finding to a commit. Needs the two-layer backend.',
    input: noteInput,
    failure: 'Failed to add the note',
    run: async (workspace, input) => `Note added:\n${describeNotes([await addNote(workspace, input)])}`,
  }),
  defineTool({
    name: 'squad_notes_list',
    description: 'List the notes on commits, all or by commit or agent.',
    input: listNotes.input,
    readOnly: true,
    run: async (workspace, input) => describeNotes(await listNotes(workspace, input)),
  }),
  defineTool({
    name: 'squad_notes_promote',
    description:
      "Add the notes of merged work to decisions.md, and archive those of dropped branches. Give a commit only to promote that commit's notes whether or not it is merged.",
    input: z.pick(promoteNotes.input, { commit: true }),
    failure: 'Failed to promote notes',
    run: async (workspace, input) => describePromotion(await promoteNotes(workspace, input)),
  }),
  defineTool({
    name: 'squad_why',
    description: 'Show the decisions attached to the commits that made a file or some of its lines.',
    input: z.pick(why.input, { target: true }),
    readOnly: true,
    run: async (workspace, input) => describeExplanation(await why(workspace, input)),
  }),
];

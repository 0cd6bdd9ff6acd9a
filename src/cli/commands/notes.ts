import { UsageError } from '../../errors.ts';
import { addNote, NOTE_TYPES } from '../../memory/notes/add-note.ts';
import { describeNotes, describePromotion } from '../../memory/notes/describe-notes.ts';
import { listNotes } from '../../memory/notes/list-notes.ts';
import { promoteNotes } from '../../memory/notes/promote-notes.ts';
import { ALLOW_SECRET, defineCommand } from '../command.ts';
import { readStdin } from '../read-stdin.ts';

export default [
  defineCommand({
    name: 'notes add',
    args: '[text...]',
    summary: 'Attach a note to a commit (two-layer); the text can come on standard input',
    example: 'squad notes add "Retry twice, then fail" --agent wren --promote',
    options: {
      agent: { value: 'NAME', help: 'Whose note it is (required)' },
      commit: { value: 'COMMIT', help: 'The commit that it is about; HEAD by default' },
      type: { value: 'TYPE', help: `${NOTE_TYPES.join(', ')}; decision by default` },
      why: { value: 'TEXT', help: 'The reasoning' },
      promote: { help: 'Add it to decisions.md once the commit reaches the default branch' },
      archive: { help: 'Keep it even if the branch is dropped' },
      ...ALLOW_SECRET,
    },
    writes: true,
    async run({ args, options, open }) {
      const { agent, commit, why, promote, archive } = options;
      if (!agent) throw new UsageError('Say whose note it is with --agent NAME.');
      const note = await addNote(await open(), {
        agent,
        content: args.length > 0 ? args.join(' ') : (await readStdin()).toString(),
        type: options.type as (typeof NOTE_TYPES)[number] | undefined,
        reasoning: why,
        commit,
        promote,
        archive,
        allowSecret: options['allow-secret'],
      });
      return { data: note, text: `Added a note:\n${describeNotes([note])}` };
    },
  }),
  defineCommand({
    name: 'notes list',
    args: '[commit]',
    summary: 'List the notes on commits, and which are promoted or waiting',
    example: 'squad notes list HEAD',
    options: { agent: { value: 'NAME', help: "Only this agent's notes" } },
    async run({ args: [commit], options, open }) {
      const notes = await listNotes(await open(), { commit, agent: options.agent });
      return { data: notes, text: describeNotes(notes) };
    },
  }),
  defineCommand({
    name: 'notes promote',
    args: '[commit]',
    summary:
      'Add the notes of merged work, or of one commit, to decisions.md; archive those of dropped branches',
    example: 'squad notes promote --dry-run',
    options: {
      ref: { value: 'REF', help: "Only one agent's notes, such as squad/wren" },
      all: { help: "Every agent's notes, which is the default" },
      ...ALLOW_SECRET,
    },
    writes: true,
    async run({ args: [commit], options, open }) {
      if (options.all && options.ref) throw new UsageError('Choose one of --all and --ref.');
      const input = { commit, ref: options.ref, allowSecret: options['allow-secret'] };
      const promotion = await promoteNotes(await open(), input);
      return { data: promotion, text: describePromotion(promotion) };
    },
  }),
];

import * as z from 'zod/mini';
import { commitMessage } from '../../backends/commit-message.ts';
import type { Key } from '../../backends/key.ts';
import { screenSecrets } from '../../backends/screen-secrets.ts';
import { UsageError } from '../../errors.ts';
import { treeOf, writeCommit } from '../../git/commit.ts';
import type { RefName } from '../../git/repository.ts';
import { defineOperation } from '../../operation.ts';
import { followRewrites } from '../../sync/follow-rewrites.ts';
import { formatNote, parseNote } from '../../sync/note-records.ts';
import { readNotesTree, writeNotesTree } from '../../sync/notes-tree.ts';
import { allowedNotes, allowedNotesFile, screenedText } from '../../sync/publish-notes.ts';
import { notesPrefixOf } from '../../sync/sync-status.ts';
import { isMemoryOrLog, planLocalMirrorTakeover, UPSTREAM_NOTES } from '../../sync/upstream-notes.ts';
import { formatJson, slugify } from '../../text.ts';
import { change } from '../../transaction/change.ts';
import { planListenerOf } from '../../transaction/open-workspace.ts';
import { noteId, requireTwoLayer, resolveCommit, type Note } from './note.ts';

export const NOTE_TYPES = ['decision', 'research', 'review', 'progress', 'security'] as const;

const described = <T extends z.ZodMiniType>(type: T, text: string): T => type.check(z.describe(text));

export const noteInput = z.object({
  agent: described(z.string(), 'Your name'),
  content: described(z.string(), 'What was decided or found'),
  type: z.optional(z.enum(NOTE_TYPES)),
  reasoning: z.optional(described(z.string(), 'Why')),
  commit: z.optional(described(z.string(), 'The commit that it is about; HEAD by default')),
  promote: z.optional(
    described(z.boolean(), 'Add it to decisions.md once the commit reaches the default branch'),
  ),
  archive: z.optional(described(z.boolean(), 'Keep it even if the branch is dropped')),
});

/** Attaches a note to a commit, after those that the agent has put there already. */
export const addNote = defineOperation(
  z.extend(noteInput, { allowSecret: z.optional(z.boolean()) }),
  async (workspace, { agent, content, type = 'decision', ...input }): Promise<Note> => {
    const git = await requireTwoLayer(workspace);
    const owner = slugify(agent);
    if (!owner || owner.length > 60) throw new UsageError("Give the agent's name, in at most 60 characters.");
    if (!content.trim()) throw new UsageError('The note is empty. Say what was decided or found.');
    const commit = await resolveCommit(git, input.commit ?? 'HEAD');
    const text = formatJson({
      agent,
      timestamp: new Date().toISOString(),
      type,
      content: content.trim(),
      reasoning: input.reasoning,
      promote_to_permanent: input.promote || undefined,
      archive_on_close: input.archive || undefined,
    });
    const record = parseNote(Buffer.from(text))[0]!;
    const allowSecret = input.allowSecret && workspace.caller.face !== 'mcp';
    if (!allowSecret)
      await screenSecrets([{ key: 'the note', before: undefined, after: screenedText(record) }]);
    const note = { id: noteId(owner, record), owner, commits: [commit], fields: record.fields };
    const { dryRun } = workspace.caller;
    if (!dryRun && (await git.resolveRef(UPSTREAM_NOTES)))
      await change(workspace, { message: `Take in ${UPSTREAM_NOTES}`, undoable: false }, (draft) =>
        planLocalMirrorTakeover(draft, isMemoryOrLog),
      );
    const message = `Add a note to ${commit.slice(0, 12)}`;
    await change(workspace, { message, agent }, async (draft) => {
      await followRewrites(workspace, await draft.gitConfig());
      const ref: RefName = `${notesPrefixOf(workspace)}${owner}`;
      const tip = await draft.ref(ref);
      const notes = await readNotesTree(git, await treeOf(git, tip));
      const before = notes.has(commit) ? (await git.readObject(notes.get(commit)!)).content : undefined;
      const after = formatNote([...(before ? [{ text: before.toString().trimEnd() }] : []), record]);
      // A ref is moved to objects that exist, and a dry run may write none.
      if (dryRun) {
        const state = [{ ref, key: commit as string as Key, before, after }];
        return planListenerOf(workspace)?.({ message, agent, state, refs: [], gitConfig: [], files: [] });
      }
      notes.set(commit, await git.writeObject('blob', after));
      const tree = await writeNotesTree(git, notes);
      await draft.setRef(
        ref,
        await writeCommit(git, {
          tree,
          parents: tip ? [tip] : [],
          message: commitMessage({ message, agent }),
        }),
      );
      if (allowSecret)
        draft.files.write(allowedNotesFile(workspace), [...allowedNotes(workspace), record.id].join('\n'));
    });
    return note;
  },
);

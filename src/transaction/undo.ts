import * as path from 'node:path';
import * as z from 'zod/mini';
import type { Workspace } from '../backends/workspace.ts';
import { listing, MissingError, RefusedError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { change } from './change.ts';
import { draftReversal } from './draft-reversal.ts';
import { Journal } from './journal.ts';

export interface UndoEntry {
  id: string;
  time: string;
  command: string;
  message: string;
  /** The entry that this one took back. */
  undoes?: string;
  undone: boolean;
}

/** This team's commands that can be taken back, newest first. */
export const listUndo = defineOperation(z.object({}), async (workspace): Promise<UndoEntry[]> => {
  return history(workspace).map(({ entry }) => entry);
});

/** Takes back one command, by default the newest. Undoing an undo does the command again. */
export const undo = defineOperation(z.object({ id: z.optional(z.string()) }), (workspace, { id }) => {
  const run = async (): Promise<UndoEntry> => {
    const found = history(workspace).find(({ entry }) =>
      id ? entry.id === id : !entry.undone && !entry.undoes,
    );
    if (!found)
      throw new MissingError(
        id ? `No command has the id ${id}. See "squad undo --list".` : 'There is nothing to undo.',
      );
    const { name, entry } = found;
    if (entry.undone) throw new RefusedError(`${entry.id} is undone already. See "squad undo --list".`);
    const plan = new Journal(workspace).plan(name);
    await change(
      workspace,
      { message: `Undo: ${entry.message}`, undoes: entry.id, allowSecret: true },
      async (draft) => {
        const edited = await draftReversal(draft, plan);
        if (edited.length === 0) return;
        const names = edited.map((file) => path.normalize(file));
        throw new RefusedError(
          `${listing(`Undoing "${entry.message}" would overwrite later edits to:`, names)}\nNothing was changed. Take those edits back first.`,
        );
      },
    );
    return entry;
  };
  return workspace.caller.dryRun ? run() : workspace.exclusive(run);
});

function history(workspace: Workspace): { name: string; entry: UndoEntry }[] {
  const journal = new Journal(workspace);
  const undone = new Set<string | undefined>();
  return journal.names().flatMap((name) => {
    const stored = journal.entry(name);
    if (!stored.undoable || journal.rootOf(stored) !== workspace.root) return [];
    const { id, time, command, message, undoes } = stored;
    if (!undone.has(id)) undone.add(undoes);
    return [{ name, entry: { id, time, command, message, undoes, undone: undone.has(id) } }];
  });
}

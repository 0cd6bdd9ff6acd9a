import type { Key } from '../backends/key.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { keptIds, keptKey } from '../memory/notes/kept-notes.ts';
import { readNotes } from '../memory/notes/note.ts';
import type { ExportedTeam } from '../memory/sources/export-file.ts';
import { formatJson } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';

/**
 * Two-layer's notes that only their commits hold, as files of the notes archive. An export carries no commits,
 * and in that form any backend can keep them and `squad why` shows them.
 */
export async function attachedNotes(workspace: Workspace, snapshot: Snapshot): Promise<Map<Key, Buffer>> {
  const kept = new Set([...(await keptIds(snapshot, 'promoted')), ...(await keptIds(snapshot, 'archive'))]);
  return new Map(
    (await readNotes(workspace))
      .filter(({ id }) => !kept.has(id))
      .flatMap((note) =>
        note.commits.map((commit) => [
          keptKey('archive', note, commit),
          Buffer.from(formatJson(note.fields)),
        ]),
      ),
  );
}

/**
 * An import replaces the memory, but notes stay on their commits. Those need no copy from `exported`. And those
 * that were promoted keep their record, or the next sync would add the old team's decisions to the new one's.
 */
export async function planPresentNotes(
  { workspace, authority, state }: Draft,
  exported: ExportedTeam,
): Promise<void> {
  const unpromoted = new Set(exported.attachedNotes);
  const due = new Set<string>();
  for (const note of await readNotes(workspace)) {
    for (const key of note.commits.map((commit) => keptKey('archive', note, commit))) {
      if (!unpromoted.has(key)) continue;
      exported.files.delete(key);
      due.add(`${note.id}.json`);
    }
  }
  for (const { key } of await authority.snapshot.files('promoted/squad'))
    if (!due.has(key.split('-').at(-1)!)) state.write(key, (await authority.snapshot.readKey(key))!);
}

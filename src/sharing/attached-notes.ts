import type { Key } from '../backends/key.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { keptIds, keptKey } from '../memory/notes/kept-notes.ts';
import { readNotes } from '../memory/notes/note.ts';
import { formatJson } from '../text.ts';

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

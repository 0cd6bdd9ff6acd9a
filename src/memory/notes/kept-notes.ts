import { unportableName, type Key } from '../../backends/key.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import type { ObjectId } from '../../git/repository.ts';
import { parseNote } from '../../sync/note-records.ts';
import { slugify } from '../../text.ts';
import { noteId, type Note } from './note.ts';

/** The folders of the state that hold notes for good. Upstream Squad's files there are read too. */
export type Shelf = 'promoted' | 'archive';

const KEPT_KEY = /^\w+\/squad\/(.+)\/([0-9a-f]{40,64})(?:-([0-9a-f]{12}))?\.json$/;

/** The name decides the content, so two clones that keep one note cannot disagree. */
export function keptKey(shelf: Shelf, { owner, id }: Note, commit: ObjectId): Key {
  const folder = slugify(owner).slice(0, 60);
  return `${shelf}/squad/${folder && !unportableName(folder) ? folder : 'agent'}/${commit}-${id}.json` as Key;
}

async function keptFiles(snapshot: Snapshot, shelf: Shelf): Promise<RegExpExecArray[]> {
  return (await snapshot.files(`${shelf}/squad`))
    .map(({ key }) => KEPT_KEY.exec(key))
    .filter((match) => match !== null);
}

async function notesIn(snapshot: Snapshot, [key, owner, commit, id]: RegExpExecArray): Promise<Note[]> {
  return parseNote(await snapshot.read(key)).map((record) => ({
    id: id ?? noteId(owner!, record),
    owner: owner!,
    commits: [commit as ObjectId],
    fields: record.fields,
  }));
}

export async function keptIds(snapshot: Snapshot, shelf: Shelf): Promise<Set<string>> {
  const ids = (await keptFiles(snapshot, shelf)).map(
    async (file) => file[3] ?? (await notesIn(snapshot, file)).map(({ id }) => id),
  );
  return new Set((await Promise.all(ids)).flat());
}

/** The kept notes whose work arrived as one of `commits`. */
export async function keptNotesOn(
  snapshot: Snapshot,
  shelf: Shelf,
  commits: ReadonlySet<string>,
): Promise<Note[]> {
  const files = (await keptFiles(snapshot, shelf)).filter((file) => commits.has(file[2]!));
  return (await Promise.all(files.map((file) => notesIn(snapshot, file)))).flat();
}

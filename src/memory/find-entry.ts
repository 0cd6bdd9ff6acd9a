import type { Workspace } from '../backends/workspace.ts';
import { listing, MissingError, UsageError } from '../errors.ts';
import { SHORT_ID_LENGTH } from './memory-entries.ts';
import type { Found } from './search/memory-index.ts';
import { withIndex } from './search/open-index.ts';

/** The copies of the entry that an id, or the start of one, names. */
export async function findEntry(workspace: Workspace, given: string): Promise<[Found, ...Found[]]> {
  const id = given.trim().toLowerCase();
  const snapshot = await workspace.state.snapshot();
  const found =
    id.length < SHORT_ID_LENGTH
      ? []
      : await withIndex(workspace, { snapshot, files: await snapshot.files() }, (index) => index.withId(id));
  if (found.length === 0)
    throw new MissingError(`No entry has the id "${given}". "squad search WORDS" shows the ids.`);
  if (found.some((entry) => entry.id !== found[0]!.id))
    throw new UsageError(
      listing(
        `"${given}" starts several ids. Give one in full:`,
        found.map((entry) => `${entry.id} ${entry.title}`),
      ),
    );
  return found as [Found, ...Found[]];
}

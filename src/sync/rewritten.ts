import { findSecrets } from '../backends/screen-secrets.ts';
import { listing, RefusedError } from '../errors.ts';
import { diffTrees } from '../git/diff-trees.ts';
import type { ObjectId, ObjectStore, RefName } from '../git/repository.ts';
import { readFile } from '../git/tree.ts';
import { readVersions } from './merge-state-trees.ts';

export function remoteWasRewritten(remote: string, ref: RefName, tip: ObjectId | undefined): RefusedError {
  return new RefusedError(
    listing(
      `${ref} was ${tip ? 'rewritten' : 'deleted'} on ${remote}, perhaps to remove a secret. It is not synced until you choose:`,
      [
        tip
          ? "squad sync --adopt       take the remote's version, plus this clone's unshared writes"
          : "squad sync --adopt       drop all that was shared, and keep only this clone's unshared writes",
        'squad sync --republish   publish all that this clone has, including what was removed',
      ],
    ),
  );
}

/** An unshared edit of a purged entry keeps that entry in the merge. Its secret must not go back out. */
export async function checkAdoptable(
  objects: ObjectStore,
  purgedTree: ObjectId | undefined,
  remoteTree: ObjectId | undefined,
  merged: ObjectId,
): Promise<void> {
  const places: string[] = [];
  for (const { path: key, ...blobs } of await diffTrees(objects, remoteTree, merged)) {
    const [, before, after] = await readVersions(objects, [undefined, blobs.before, blobs.after]);
    const found = await findSecrets([{ key, before, after }]);
    if (found.length === 0) continue;
    // One that the old history lacks was stored here on purpose, with --allow-secret.
    const own = await findSecrets([{ key, before: await readFile(objects, purgedTree, key), after }]);
    if (own.length < found.length || key.startsWith('conflicts/')) places.push(`${key}: ${found[0]!.rule}`);
  }
  if (places.length > 0)
    throw new RefusedError(
      `${listing("This clone's unshared writes would bring back a secret that the remote removed:", places)}\n` +
        'Remove it with "squad state edit KEY", then run "squad sync --adopt" again.',
    );
}

import { childKey, unportableName, type Key } from '../backends/key.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import { RefusedError } from '../errors.ts';
import { MAX_VALUE_BYTES } from '../limits.ts';

const MAX_ENTRIES = 10_000;

/**
 * The files below a folder of someone else's, by relative path, less those whose names we could not write.
 * A small git tree can unfold to any size, so the walk has limits.
 */
export async function readFolder(snapshot: Snapshot, folder = ''): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  let [entries, bytes] = [0, 0];
  const visit = async (relative: string): Promise<void> => {
    for (const { name, kind } of await snapshot.children(
      (relative ? childKey(folder, relative) : folder) as Key,
    )) {
      const path = childKey(relative, name);
      const content = kind === 'file' ? await snapshot.readKey(childKey(folder, path)) : undefined;
      if (++entries > MAX_ENTRIES || (bytes += content?.length ?? 0) > MAX_VALUE_BYTES)
        throw new RefusedError(
          `${folder || 'The source'} is over the limit of ${MAX_ENTRIES} files or ${MAX_VALUE_BYTES >> 20} MB.`,
        );
      if (unportableName(name)) continue;
      if (content) files.set(path, content);
      else if (kind === 'folder') await visit(path);
    }
  };
  await visit('');
  return new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
}

import { MAX_VALUE_BYTES } from '../limits.ts';
import { valueTooLarge } from './folder-snapshot.ts';
import { childKey, invalidKey, unportableName, type Key } from './key.ts';
import { MARKER_KEY } from './marker.ts';
import type { ChangeSet } from './overlay-snapshot.ts';
import type { Child, Snapshot } from './snapshot.ts';

/** Refuses changes that would replace a folder, pass through a file, or break another system's checkout. */
export async function checkChanges(snapshot: Snapshot, changes: ChangeSet): Promise<void> {
  const folders = new Map<Key, Map<string, Pick<Child, 'name' | 'kind'>>>();
  for (const [key, content] of changes) {
    if (key === MARKER_KEY) throw invalidKey(key, 'it is reserved');
    if (content && content.length > MAX_VALUE_BYTES) throw valueTooLarge(key);
    const kind = await snapshot.kindOf(key);
    if (kind === 'folder') throw invalidKey(key, 'it names a directory');
    if (kind === 'file' || !content) continue;

    let folder = '' as Key;
    for (const name of key.split('/')) {
      if (!folders.has(folder)) {
        const kept = (await snapshot.children(folder)).filter(
          (child) => !isDeleted(childKey(folder, child.name), changes),
        );
        folders.set(folder, new Map(kept.map((child) => [folded(child.name), child])));
      }
      const siblings = folders.get(folder)!;
      const path = childKey(folder, name);
      const wanted = path === key ? 'file' : 'folder';
      const existing = siblings.get(folded(name));
      if (!existing) {
        const problem = unportableName(name);
        if (problem) throw invalidKey(key, problem);
        siblings.set(folded(name), { name, kind: wanted });
      } else if (existing.name !== name && (await snapshot.kindOf(path)) !== wanted) {
        throw invalidKey(
          key,
          `it differs only in letter case or accents from ${childKey(folder, existing.name)}`,
        );
      } else if (existing.kind !== wanted) {
        throw invalidKey(key, wanted === 'file' ? 'it names a directory' : `${path} is a file`);
      }
      folder = path;
    }
  }
}

function isDeleted(key: Key, changes: ChangeSet): boolean {
  return changes.has(key) && !changes.get(key);
}

/** Names that macOS or Windows would take for the same file fold to the same text. */
function folded(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

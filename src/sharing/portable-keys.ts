import { childKey, unportableName, type Key } from '../backends/key.ts';

/**
 * A key for each of `wanted` that every system can check out: none has a character that Windows refuses, and
 * none differs only in letter case from another or from one of `present`. Nearly always it is the same key.
 */
export function portableKeys(wanted: Iterable<Key>, present: Iterable<Key>): Map<Key, Key> {
  const exact = new Set<string>();
  const spellings = new Map<string, Key>();
  const folded = (path: string): string => path.normalize('NFC').toLowerCase();
  const spell = (key: string, rename: (name: string) => string): Key =>
    key.split('/').reduce<Key>((folder, name) => {
      if (exact.has(childKey(folder, name))) return childKey(folder, name);
      const path = childKey(folder, rename(name));
      return spellings.getOrInsert(folded(path), path);
    }, '' as Key);
  for (const key of present) {
    spell(key, (name) => name);
    exact.add(key);
  }
  const result = new Map<Key, Key>();
  const taken = new Set<Key>();
  for (const key of wanted) {
    let portable = exact.has(key) ? key : spell(key, portableName);
    for (let copy = 2; taken.has(portable); copy++)
      portable = spell(key.replace(/(\.\w+)?$/, `-${copy}$1`), portableName);
    taken.add(portable);
    result.set(key, portable);
  }
  return result;
}

/** A `.gitattributes` of someone else's also loses its effect this way. */
function portableName(name: string): string {
  const plain = name.replace(/[:<>"|?*]|[. ]$/g, '-');
  return unportableName(plain) ? `_${plain}` : plain;
}

import { entryIdentity, splitEntries, type Entry } from './entries.ts';
import { matchEntries } from './match-entries.ts';

export interface EntryDiff {
  added: Entry[];
  removed: Entry[];
  changed: { before: Entry; after: Entry }[];
}

/** What happened to a Markdown file, entry by entry. Moves, line endings and separators do not count. */
export function diffEntries(before: string, after: string): EntryDiff {
  const [earlier, later] = [withPreamble(before), withPreamble(after)];
  const [earlierIds, laterIds] = [identities(earlier), identities(later)];
  const origins = matchEntries(earlierIds, laterIds);
  const diff: EntryDiff = { added: [], removed: [], changed: [] };
  const kept = new Set<number>();
  later.forEach((entry, index) => {
    if (!laterIds[index]) return;
    const origin = origins[index]!;
    kept.add(origin);
    if (!earlierIds[origin]) diff.added.push(entry);
    else if (earlierIds[origin] !== laterIds[index])
      diff.changed.push({ before: earlier[origin]!, after: entry });
  });
  diff.removed = earlier.filter((_, index) => earlierIds[index] && !kept.has(index));
  return diff;
}

function withPreamble(text: string): Entry[] {
  const entries = splitEntries(text);
  return entries[0]?.level === 0 ? entries : [{ text: '', title: '', level: 0, offset: 0 }, ...entries];
}

function identities(entries: Entry[]): string[] {
  return entries.map((entry) => entryIdentity(entry.text));
}

import { entryIdentity } from '../../merge/entries.ts';
import { memoryEntries, type MemoryEntry } from '../memory-entries.ts';

export interface TextVersions {
  key: string;
  earlier: string;
  later: string;
}

export interface MovedEntry {
  entry: MemoryEntry;
  from: string;
  to: string;
}

/** Finds the entries and bullets that left one file and came to another. Gives them, and the files without them. */
export function takeOutMoves(files: TextVersions[]): { moves: MovedEntry[]; rest: TextVersions[] } {
  if (files.length < 2 || files.every(({ earlier, later }) => later.startsWith(earlier)))
    return { moves: [], rest: files };
  const split = files.map(({ key, earlier, later }) => ({
    key,
    before: memoryEntries(earlier),
    after: memoryEntries(later),
  }));
  const departures = new Map<string, { key: string; entry: MemoryEntry }[]>();
  for (const { key, before, after } of split) {
    for (const entry of onlyIn(before, after)) {
      const identity = entryIdentity(entry.text);
      departures.getOrInsert(identity, []).push({ key, entry });
    }
  }
  const moves: MovedEntry[] = [];
  const moved = new Set<MemoryEntry>();
  for (const { key, before, after } of split) {
    const holders = new Set<MemoryEntry | undefined>();
    let frames: MemoryEntry[] = [];
    const arrivals = new Set(onlyIn(after, before, true));
    for (const entry of arrivals) {
      if (entry.form === 'frame') {
        frames.push(entry);
        continue;
      }
      const identity = entryIdentity(entry.text);
      // A nap gives a title to a document that has none.
      const origin = (
        departures.get(identity) ?? departures.get(identity.replace(/^# Decision: .*\n\n/, ''))
      )?.pop();
      if (origin) {
        moves.push({ entry, from: origin.key, to: key });
        // A heading that came only to hold moved entries is no change of its own.
        for (const piece of [entry, origin.entry, ...frames]) moved.add(piece);
      } else holders.add(entry.group);
      frames = [];
    }
    for (const frame of holders) if (frame) moved.delete(frame);
  }
  const unmoved = (entries: MemoryEntry[]): string =>
    entries.map((entry) => (moved.has(entry) ? '' : entry.text)).join('');
  const rest = split.map(({ key, before, after }) => ({
    key,
    earlier: unmoved(before),
    later: unmoved(after),
  }));
  return { moves, rest };
}

/** `entries` less one copy of each of `others`. */
function onlyIn(entries: MemoryEntry[], others: MemoryEntry[], withFrames = false): MemoryEntry[] {
  const compared = withFrames ? entries : entries.filter(({ form }) => form !== 'frame');
  return without(compared, others, ({ text }) => entryIdentity(text));
}

/** `items` less one copy of each of `others`. */
export function without<T>(items: T[], others: T[], identityOf: (item: T) => string = String): T[] {
  const counts = new Map<string, number>();
  for (const identity of others.map((other) => identityOf(other)))
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
  return items.filter((item) => {
    const identity = identityOf(item);
    const count = counts.get(identity) ?? 0;
    counts.set(identity, count - 1);
    return count <= 0;
  });
}

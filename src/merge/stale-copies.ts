import { splitEntries } from './entries.ts';
import { fencedLines } from './fences.ts';
import { announcesEntry, namesGroup, parseHeading } from './headings.ts';
import { isBlank, isBullet, splitLines, trimLineEnd } from './lines.ts';

/** A dated entry without the bullets appended to it, or one such bullet. Either can move on its own. */
interface Piece {
  file: number;
  /** Its lines, as places in the file and as text. */
  places: number[];
  keys: string[];
  /** For a bullet, the heading of the entry that it follows. Those in a list such as `## Learnings` have none. */
  owner?: string;
}

/** The same files as the base, each side and the merge have them. */
export type Pool = Record<'base' | 'ours' | 'theirs' | 'merged', string[]>;

/**
 * A piece that moved looks deleted in one place and new in another, so it would outlive a deletion, or be
 * kept in both places where the sides put it. Drops those copies from the merged files, last file first.
 */
export function withoutStaleCopies(pool: Pool): string[] {
  const onlyGrew = (side: string[]): boolean => side.every((text, file) => text.startsWith(pool.base[file]!));
  if (onlyGrew(pool.ours) && onlyGrew(pool.theirs)) return pool.merged;

  const [base, ours, theirs] = [piecesIn(pool.base), piecesIn(pool.ours), piecesIn(pool.theirs)];
  const files = pool.merged.map(splitLines);
  let lines: Record<keyof Pool, Map<string, number>> | undefined;
  for (const [identity, copies] of piecesIn(pool.merged)) {
    const [our, their] = [ours.get(identity)?.length ?? 0, theirs.get(identity)?.length ?? 0];
    // Text that repeats is a habit of its writers, and its copies cannot be told apart.
    if (base.get(identity)?.length !== 1 || our > 1 || their > 1) continue;
    for (const { file, places, keys, owner } of copies.slice(Math.min(our, their))) {
      lines ??= {
        base: countLines(pool.base),
        ours: countLines(pool.ours),
        theirs: countLines(pool.theirs),
        merged: countLines(pool.merged),
      };
      const count = (version: keyof Pool, key: string): number => lines![version].get(key) ?? 0;
      const isNeeded = (key: string): boolean =>
        count('merged', key) === 1 && count('ours', key) + count('theirs', key) > count('base', key);
      // With no archive in sight, a new entry may well end as an archived one did.
      const endsNewEntry = files.length === 1 && owner !== undefined && count('base', owner) === 0;
      if (endsNewEntry || keys.some(isNeeded)) continue;
      for (const key of keys) lines.merged.set(key, count('merged', key) - 1);
      for (const place of places) files[file]![place] = '';
    }
  }
  return files.map((file) => file.join(''));
}

function countLines(files: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of files.flatMap(splitLines).map(trimLineEnd)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function piecesIn(files: string[]): Map<string, Piece[]> {
  const pieces = new Map<string, Piece[]>();
  for (const piece of files.flatMap(piecesOf)) {
    const identity = piece.keys.join('\n');
    if (!pieces.get(identity)?.push(piece)) pieces.set(identity, [piece]);
  }
  return pieces;
}

function piecesOf(text: string, file: number): Piece[] {
  let nextPlace = 0;
  return splitEntries(text).flatMap((entry) => {
    const [lines, offset] = [splitLines(entry.text), nextPlace];
    nextPlace += lines.length;
    const isList = entry.level === 0 || namesGroup(entry);
    const owner = isList ? undefined : trimLineEnd(lines[0]!);
    const firstBullet = appendedBulletsStart(lines, isList);
    const bullets: Piece[] = [];
    const record: Piece = { file, places: [], keys: [] };
    lines.forEach((line, index) => {
      if (isBlank(line)) return;
      if (index >= firstBullet && isBullet(line)) bullets.push({ file, places: [], keys: [], owner });
      const piece = bullets.at(-1) ?? record;
      piece.places.push(offset + index);
      piece.keys.push(trimLineEnd(line));
    });
    // The blank lines inside an entry go with it.
    record.places = Array.from({ length: (record.places.at(-1) ?? 0) + 1 - offset }, (_, n) => offset + n);
    return announcesEntry(entry) ? [record, ...bullets] : bullets;
  });
}

/** Where the bullets that end an entry start. A list under a label or a subheading is the entry's own. */
function appendedBulletsStart(lines: string[], isList: boolean): number {
  const fenced = fencedLines(lines);
  const last = lines.findLastIndex((line, index) => fenced[index] || !(isBullet(line) || /^\s/.test(line)));
  const above = trimLineEnd(lines[last] ?? '');
  const introduces = /(?::|\*\*)$/.test(above) || (parseHeading(above)?.level ?? 0) > 1;
  return introduces && !isList ? lines.length : last + 1;
}

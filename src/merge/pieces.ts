import { splitEntries, type Entry } from './entries.ts';
import { fencedLines } from './fences.ts';
import { announcesEntry, namesGroup, parseHeading } from './headings.ts';
import { isBlank, isBullet, splitLines, trimLineEnd } from './lines.ts';

/** A dated entry without the bullets appended to it, or one such bullet. Either can move on its own. */
export interface Piece {
  file: number;
  /** The indexes of its first line, and of the line after its last. */
  start: number;
  end: number;
  /** Its lines that are not blank. */
  keys: string[];
  /** For a bullet, the heading of the entry that it follows. Those in a list such as `## Learnings` have none. */
  owner?: { line: string; title: string };
}

export function* piecesIn(files: string[]): Iterable<Piece> {
  for (const [file, text] of files.entries()) {
    let offset = 0;
    for (const entry of splitEntries(text)) {
      const lines = splitLines(entry.text);
      yield* piecesOf(entry, lines, file, offset);
      offset += lines.length;
    }
  }
}

function piecesOf(entry: Entry, lines: string[], file: number, offset: number): Piece[] {
  const isList = entry.level === 0 || namesGroup(entry);
  const owner = isList ? undefined : { line: trimLineEnd(lines[0]!), title: entry.title };
  const fenced = fencedLines(lines);
  const pieces: Piece[] = [];
  const add = (start: number, end: number, more?: Pick<Piece, 'owner'>): void => {
    while (isBlank(lines[end - 1]!)) end--;
    const keys = lines.slice(start, end).map(trimLineEnd).filter(Boolean);
    pieces.push({ file, start: offset + start, end: offset + end, keys, ...more });
  };

  // Bullets that were appended to the entry can have had a subsection appended after them.
  let recordEnd = lines.length;
  for (let end = lines.length; end > 0; end--) {
    if (end < lines.length && (fenced[end] || !parseHeading(lines[end]!))) continue;
    let next = end;
    const first = appendedBulletsStart(lines, fenced, end, isList);
    for (let line = end - 1; line >= first; line--) {
      if (!isBullet(lines[line]!)) continue;
      add(line, next, { owner });
      next = line;
    }
    if (end === lines.length) recordEnd = next;
  }
  if (announcesEntry(entry)) add(0, recordEnd);
  return pieces.reverse();
}

/** Where the bullets above line `end` start. A list under a label or a subheading is the entry's own. */
function appendedBulletsStart(lines: string[], fenced: Uint8Array, end: number, isList: boolean): number {
  const isInList = (line: string): boolean => isBullet(line) || (/^\s/.test(line) && !parseHeading(line));
  let last = end - 1;
  while (last >= 0 && !fenced[last] && isInList(lines[last]!)) last--;
  const above = trimLineEnd(lines[last] ?? '');
  const introduces = /(?::|\*\*)$/.test(above) || (parseHeading(above)?.level ?? 0) > 1;
  return introduces && !isList ? end : last + 1;
}

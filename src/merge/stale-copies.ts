import { isBlank, splitLines, trimLineEnd } from './lines.ts';
import { piecesIn, type Piece } from './pieces.ts';

/** The same files as the base, each side and the merge have them. */
export type Pool = Record<'base' | 'ours' | 'theirs' | 'merged', string[]>;

/**
 * A piece that moved looks deleted in one place and new in another, so it would outlive a deletion, or be
 * kept in both places where the sides put it. Drops those copies from the merged files, last file first.
 * Entries with a title in `disputed` stay whole.
 */
export function withoutStaleCopies(pool: Pool, disputed: ReadonlySet<string> = new Set()): string[] {
  const onlyGrew = (side: string[]): boolean => side.every((text, file) => text.startsWith(pool.base[file]!));
  if (onlyGrew(pool.ours) && onlyGrew(pool.theirs)) return pool.merged;
  const suspects = findSuspects(pool);
  if (suspects.length === 0) return pool.merged;

  const watched = new Set(
    suspects.flatMap(({ original, copies }) =>
      [original, ...copies].flatMap(({ keys, owner }) => [...keys, owner?.line ?? '']),
    ),
  );
  const [inBase, inOurs, inTheirs, inMerged] = [
    countLines(pool.base, watched),
    countLines(pool.ours, watched),
    countLines(pool.theirs, watched),
    countLines(pool.merged, watched),
  ];
  const inSides = (key: string): number => inOurs.get(key)! + inTheirs.get(key)!;
  const isNeeded = (key: string): boolean => inMerged.get(key) === 1 && inSides(key) > inBase.get(key)!;
  // With no archive in sight, a new entry may well end as an archived one did.
  const endsNewEntry = ({ owner }: Piece): boolean =>
    pool.merged.length === 1 && owner !== undefined && inBase.get(owner.line) === 0;

  const files = pool.merged.map(splitLines);
  for (const { original, copies, due } of suspects) {
    const wasNotArchived = due === 1 && original.owner !== undefined && inSides(original.owner.line) > 0;
    const free = copies.filter(({ owner }) => !owner || !disputed.has(owner.title));
    const droppable = [
      ...(wasNotArchived ? free.filter(endsNewEntry) : []),
      ...free.filter((copy) => !endsNewEntry(copy)),
    ];
    for (const { file, start, end, keys } of droppable.slice(due - copies.length)) {
      if (keys.some(isNeeded)) continue;
      for (const key of files[file]!.slice(start, end)
        .filter((line) => !isBlank(line))
        .map(trimLineEnd))
        inMerged.set(key, inMerged.get(key)! - 1);
      files[file]!.fill('', start, end);
    }
  }
  return files.map((file) => file.join(''));
}

interface Suspect {
  /** As the base has it. */
  original: Piece;
  copies: Piece[];
  /** How many of them the merge should have: none if a side deleted it. */
  due: number;
}

/** The pieces of which the merge has more copies than are due. Only counts are kept of all the others. */
function findSuspects(pool: Pool): Suspect[] {
  const counts = new Map<string, Record<keyof Pool, number>>();
  for (const version of ['base', 'ours', 'theirs', 'merged'] as const) {
    for (const piece of piecesIn(pool[version])) {
      const identity = identityOf(piece);
      if (version === 'base' && !counts.has(identity))
        counts.set(identity, { base: 0, ours: 0, theirs: 0, merged: 0 });
      const count = counts.get(identity);
      if (count) count[version]++;
    }
  }
  const dues = new Map<string, number>();
  for (const [identity, { base, ours, theirs, merged }] of counts) {
    // Text that repeats is a habit of its writers, and its copies cannot be told apart.
    if (base === 1 && ours <= 1 && theirs <= 1 && merged > Math.min(ours, theirs))
      dues.set(identity, Math.min(ours, theirs));
  }
  if (dues.size === 0) return [];

  const suspects = new Map<string, Suspect>();
  for (const original of piecesIn(pool.base)) {
    const due = dues.get(identityOf(original));
    if (due !== undefined) suspects.set(identityOf(original), { original, copies: [], due });
  }
  for (const copy of piecesIn(pool.merged)) suspects.get(identityOf(copy))?.copies.push(copy);
  return [...suspects.values()];
}

function identityOf({ keys }: Piece): string {
  return keys.join('\n');
}

function countLines(files: string[], watched: Set<string>): Map<string, number> {
  const counts = new Map(Array.from(watched, (key) => [key, 0]));
  for (const file of files)
    for (const key of splitLines(file).map(trimLineEnd))
      if (watched.has(key)) counts.set(key, counts.get(key)! + 1);
  return counts;
}

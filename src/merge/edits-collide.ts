import { hunksOf, NEW } from './align.ts';
import { parseHeading } from './headings.ts';
import { isBullet, type Line } from './lines.ts';
import type { Side } from './weave.ts';

/** The new lines that stand where a side removed some. */
interface Replacement {
  keys: string[];
  /** False for new bullets or sections that only happen to stand there. */
  rewrites: boolean;
}

/** Whether a line is gone on both sides, and they disagree on what becomes of it. */
export function editsCollide(base: Line[], ours: Side<Line>, theirs: Side<Line>): boolean {
  const [our, their] = [replacements(base, ours), replacements(base, theirs)];
  let checked: [Replacement, Replacement] | undefined;
  for (const [line, mine] of our) {
    const other = their.get(line);
    if (!other || (checked?.[0] === mine && checked[1] === other)) continue;
    if (disagree(mine, other)) return true;
    checked = [mine, other];
  }
  return false;
}

function disagree(one: Replacement, other: Replacement): boolean {
  const [shorter, longer] = one.keys.length < other.keys.length ? [one, other] : [other, one];
  if (!shorter.keys.length) return longer.rewrites;
  // The same edit with more lines after it on one side is an edit and an addition.
  return shorter.keys.some((key, index) => key !== longer.keys[index]);
}

function replacements(base: Line[], { items, origins }: Side<Line>): Map<number, Replacement> {
  const kept = new Set(origins);
  const replaced = new Map<number, Replacement>();
  for (const { from, to, start, end } of hunksOf(origins, base.length)) {
    const removed = base.slice(from, to).map(({ key }) => key);
    const keys = items
      .slice(start, end)
      .flatMap(({ key }, nth) => (origins[start + nth] === NEW ? [key] : []));
    const replacement = { keys, rewrites: rewrites(removed, keys) };
    for (let line = from; line < to; line++) if (!kept.has(line)) replaced.set(line, replacement);
  }
  return replaced;
}

function rewrites(removed: string[], [first, second]: string[]): boolean {
  if (first === undefined || !removed.length) return false;
  if (parseHeading(first)) return second === undefined;
  if (!isBullet(first)) return true;
  const words = wordsOf(first);
  return removed.some((line) => {
    const old = wordsOf(line);
    return old.size > 0 && 2 * old.intersection(words).size >= old.size;
  });
}

function wordsOf(line: string): Set<string> {
  return new Set(line.split(/[ \t.,;]+/).filter((word) => /[\w\x80-\uFFFF]/.test(word)));
}

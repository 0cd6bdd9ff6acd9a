import { newlineOf } from '../text.ts';
import { align, hunksOf, NEW, pairLeftovers, uniquePairs, type Origins } from './align.ts';
import { isBlank, joinLines, splitLines } from './lines.ts';
import { dependentLines, type Line } from './passages.ts';
import { changedOf, weave, type Side } from './weave.ts';

export interface MergedLines {
  text: string;
  /** Both sides changed the same lines. `text` has both versions, one after the other. */
  conflicted: boolean;
}

/** Merges by line and keeps what either side wrote. With `records`, every line stands alone. */
export function mergeLines(
  base: string,
  ours: string,
  theirs: string,
  { records = false } = {},
): MergedLines {
  const [before, our, their] = [parse(base), parse(ours), parse(theirs)];
  const ourSide = { items: our.lines, origins: matchLines(before.lines, our.lines, records) };
  const theirSide = { items: their.lines, origins: matchLines(before.lines, their.lines, records) };
  const twins = twinLines(ourSide, theirSide, records);

  const parts = weave(before.lines, ourSide, theirSide, {
    twins,
    precedes: (a, b) => a.key <= b.key,
    asPassages: true,
  })
    .filter((line) => !line.base || (line.ours && line.theirs))
    .flatMap((line) => [
      changedOf(line.base?.lead, line.ours?.lead, line.theirs?.lead)!,
      changedOf(line.base?.text, line.ours?.text, line.theirs?.text)!,
    ]);
  parts.push(changedOf(before.trailer, our.trailer, their.trailer)!);
  return {
    text: joinLines(parts, newlineOf(ours + theirs)),
    conflicted: editsCollide(before.lines.length, ourSide, theirSide),
  };
}

function parse(text: string): { lines: Line[]; trailer: string } {
  const lines: Line[] = [];
  let lead = '';
  for (const line of splitLines(text)) {
    if (isBlank(line)) lead += line;
    else {
      lines.push({ lead, text: line, key: line.replace(/\r?\n$/, '') });
      lead = '';
    }
  }
  return { lines, trailer: lead };
}

/** Clones may hold the same lines in different orders, so a line that only moved must not count as new. */
function matchLines(before: Line[], after: Line[], records: boolean): Origins {
  const [beforeKeys, afterKeys] = [before.map((line) => line.key), after.map((line) => line.key)];
  const origins = align(beforeKeys, afterKeys);
  if (records) pairLeftovers(beforeKeys, afterKeys, origins, (key) => key);
  else if (origins.includes(NEW)) {
    uniquePairs(beforeKeys, afterKeys).forEach((origin, index) => {
      if (origin !== NEW) origins[index] = origin;
    });
  }
  return origins;
}

interface Passage {
  start: number;
  keys: string[];
}

/** Pairs the lines of passages that both sides added. */
function twinLines(ours: Side<Line>, theirs: Side<Line>, records: boolean): Origins {
  const [our, their] = [addedPassages(ours, records), addedPassages(theirs, records)];
  const pairs = new Int32Array(their.length).fill(NEW);
  pairLeftovers(our, their, pairs, ({ keys }) => keys.join('\n'));
  const twins = new Int32Array(theirs.items.length).fill(NEW);
  their.forEach(({ start, keys }, index) => {
    const twin = our[pairs[index]!];
    if (twin) keys.forEach((_, line) => (twins[start + line] = twin.start + line));
  });
  return twins;
}

function addedPassages(side: Side<Line>, records: boolean): Passage[] {
  const added = [...side.origins.keys()].filter((index) => side.origins[index] === NEW);
  const dependent = records ? [] : dependentLines(added.map((index) => side.items[index]!));
  const passages: Passage[] = [];
  added.forEach((index, nth) => {
    const { key } = side.items[index]!;
    if (dependent[nth] && added[nth - 1] === index - 1) passages.at(-1)!.keys.push(key);
    else passages.push({ start: index, keys: [key] });
  });
  return passages;
}

/** Whether a line is gone on both sides, and they disagree on what stands in its place. */
function editsCollide(baseLength: number, ours: Side<Line>, theirs: Side<Line>): boolean {
  const [our, their] = [replacements(baseLength, ours), replacements(baseLength, theirs)];
  let agreed: [string[], string[]] | undefined;
  for (const [line, mine] of our) {
    const other = their.get(line);
    if (!other || (agreed?.[0] === mine && agreed[1] === other)) continue;
    const [shorter, longer] = mine.length < other.length ? [mine, other] : [other, mine];
    // The same edit with more lines after it on one side is an edit and an addition.
    if (shorter.length ? shorter.some((key, index) => key !== longer[index]) : longer.length) return true;
    agreed = [mine, other];
  }
  return false;
}

/** For each base line that a side removed, the new lines in its place. */
function replacements(baseLength: number, { items, origins }: Side<Line>): Map<number, string[]> {
  const kept = new Set(origins);
  const replaced = new Map<number, string[]>();
  for (const { from, to, start, end } of hunksOf(origins, baseLength)) {
    const keys = items
      .slice(start, end)
      .flatMap(({ key }, nth) => (origins[start + nth] === NEW ? [key] : []));
    for (let line = from; line < to; line++) if (!kept.has(line)) replaced.set(line, keys);
  }
  return replaced;
}

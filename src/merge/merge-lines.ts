import { newlineOf } from '../text.ts';
import { align, NEW, pairLeftovers, uniquePairs, type Origins } from './align.ts';
import { editsCollide } from './edits-collide.ts';
import { isBlank, joinLines, splitLines, type Line } from './lines.ts';
import { twinLines } from './twin-lines.ts';
import { changedOf, weave } from './weave.ts';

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
  const twins = twinLines(ourSide, theirSide, { records, unrelated: !base });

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
    conflicted: editsCollide(before.lines, ourSide, theirSide),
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

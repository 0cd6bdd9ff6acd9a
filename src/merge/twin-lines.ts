import { NEW, pairLeftovers, type Origins } from './align.ts';
import { fencedLines } from './fences.ts';
import { parseHeading } from './headings.ts';
import { isBullet, type Line } from './lines.ts';
import type { Side } from './weave.ts';

/** Added lines that only make sense together. Two passages that merely share `**Scope:** api` each keep it. */
interface Passage {
  start: number;
  keys: string[];
}

interface Reading {
  /** Every line stands alone. */
  records: boolean;
  /** There is no base, so plain lines that both sides have are shared history, not coincidence. */
  unrelated: boolean;
}

/** For each of their lines, the line that we added too. */
export function twinLines(ours: Side<Line>, theirs: Side<Line>, reading: Reading): Origins {
  const [our, their] = [addedPassages(ours, reading), addedPassages(theirs, reading)];
  const pairs = new Int32Array(their.length).fill(NEW);
  pairLeftovers(our, their, pairs, ({ keys }) => keys.join('\n'));
  // One copy of a passage may have grown since.
  pairLeftovers(our, their, pairs, ({ keys }) => keys[0]);

  const twins = new Int32Array(theirs.items.length).fill(NEW);
  their.forEach(({ start, keys }, index) => {
    const twin = our[pairs[index]!];
    const shared = keys.slice(0, twin?.keys.length);
    if (!twin || shared.some((key, line) => key !== twin.keys[line])) return;
    shared.forEach((_, line) => (twins[start + line] = twin.start + line));
  });
  return twins;
}

function addedPassages({ items, origins }: Side<Line>, { records, unrelated }: Reading): Passage[] {
  const added = [...origins.keys()].filter((index) => origins[index] === NEW);
  const lines = added.map((index) => items[index]!);
  const dependent = records ? [] : dependentLines(lines, unrelated);
  const passages: Passage[] = [];
  added.forEach((index, nth) => {
    const { key } = items[index]!;
    if (dependent[nth] && added[nth - 1] === index - 1) passages.at(-1)!.keys.push(key);
    else passages.push({ start: index, keys: [key] });
  });
  return passages;
}

/** Whether each line needs the one above: a field, a continuation, code, or the body of a paragraph or subsection. */
function dependentLines(lines: Line[], unrelated: boolean): boolean[] {
  const fenced = fencedLines(lines.map((line) => line.text));
  let [inSection, inParagraph] = [false, false];
  return lines.map(({ lead, key }, index) => {
    if (fenced[index]) return !lead || fenced[index - 1] === 1;
    if (!unrelated && parseHeading(key)) {
      inSection = true;
      return false;
    }
    if (inSection || /^[ \t]/.test(key)) return true;
    if (lead || isBullet(key)) {
      inParagraph = !unrelated && !isBullet(key);
      return false;
    }
    return inParagraph || /^(?:\*\*|[\])}])/.test(key);
  });
}

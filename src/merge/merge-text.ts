import { align, hunksOf } from './align.ts';
import { splitLines } from './lines.ts';

interface Edit {
  from: number;
  to: number;
  text: string;
}

/** An ordinary three-way merge by line. `undefined` means that the two sides' edits collide. */
export function mergeText(base: string, ours: string, theirs: string): string | undefined {
  if (ours === theirs || base === theirs) return ours;
  if (base === ours) return theirs;

  const lines = splitLines(base);
  const edits = [...editsOf(lines, ours), ...editsOf(lines, theirs)].sort(
    (a, b) => a.from - b.from || a.to - b.to,
  );
  let merged = '';
  let last: Edit | undefined;
  for (const edit of edits) {
    if (last?.from === edit.from && last.to === edit.to && last.text === edit.text) continue;
    if (last && collide(last, edit)) return undefined;
    merged += lines.slice(last?.to ?? 0, edit.from).join('') + edit.text;
    last = edit;
  }
  return merged + lines.slice(last?.to ?? 0).join('');
}

function editsOf(base: string[], side: string): Edit[] {
  const lines = splitLines(side);
  return hunksOf(align(base, lines), base.length).map(({ from, to, start, end }) => ({
    from,
    to,
    text: lines.slice(start, end).join(''),
  }));
}

/** As in git, edits that merely touch collide too: nothing says how they fit together. */
function collide(earlier: Edit, later: Edit): boolean {
  return later.from <= earlier.to;
}

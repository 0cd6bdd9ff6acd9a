import { fencedLines } from './fences.ts';
import { parseHeading } from './headings.ts';
import { isBullet } from './lines.ts';

export interface Line {
  /** The blank lines above it, which come and go with it. */
  lead: string;
  text: string;
  /** The text without its line ending. */
  key: string;
}

/**
 * For each line, whether it needs the line above to make sense: a field, a continuation, code or a subsection's body.
 * Two additions that merely share such a line, say `**Scope:** api`, each keep their own.
 */
export function dependentLines(lines: Line[]): boolean[] {
  const fenced = fencedLines(lines.map((line) => line.text));
  let inSection = false;
  return lines.map(({ lead, key }, index) => {
    if (fenced[index]) return !lead || fenced[index - 1] === 1;
    if (parseHeading(key)) {
      inSection = true;
      return false;
    }
    if (inSection || /^[ \t]/.test(key)) return true;
    if (lead || isBullet(key)) return false;
    return key.startsWith('**') || /^[\])}]/.test(key);
  });
}

import { splitLines } from '../../merge/lines.ts';
import { proseLines } from './lines.ts';

export interface Section {
  /** The indexes of its heading, and of the line after its last. */
  start: number;
  end: number;
  text: string;
}

/** The sections below the title whose heading, as `labelOf` gives it, matches; each with its subsections. */
export function sectionsCalled(text: string, label: RegExp): Section[] {
  const all = splitLines(text);
  const headings = proseLines(text).filter(({ heading }) => heading);
  const found: Section[] = [];
  for (const [at, { index: start, heading, sections }] of headings.entries()) {
    if (heading!.level < 2 || !label.test(sections.at(-1)!) || start < (found.at(-1)?.end ?? 0)) continue;
    let next = at + 1;
    while ((headings[next]?.heading?.level ?? 0) > heading!.level) next++;
    const end = headings[next]?.index ?? all.length;
    found.push({ start, end, text: all.slice(start, end).join('') });
  }
  return found;
}

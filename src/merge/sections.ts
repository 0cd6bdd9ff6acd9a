import { fencedLines } from './fences.ts';
import { parseHeading, type Heading } from './headings.ts';
import { isBlank, splitLines, trimLineEnd } from './lines.ts';

/** A line that looks like a heading, and the text up to the next such line. */
export interface Section extends Heading {
  offset: number;
  end: number;
  /** In a code fence or front matter, so not really a heading. */
  quoted: boolean;
  /** The first line of the body that is not blank, if any. */
  opening: string;
}

export function findSections(text: string): Section[] {
  const lines = splitLines(text);
  const fenced = fencedLines(lines);
  const bodyStart = frontMatterLength(text);
  const sections: Section[] = [];
  let offset = 0;
  lines.forEach((line, index) => {
    const heading = parseHeading(line);
    const last = sections.at(-1);
    if (heading) {
      const quoted = fenced[index] === 1 || offset < bodyStart;
      if (last) last.end = offset;
      sections.push({
        level: heading.level,
        title: heading.title,
        offset,
        end: text.length,
        quoted,
        opening: '',
      });
    } else if (last && !last.opening && !isBlank(line)) last.opening = line;
    offset += line.length;
  });
  return sections;
}

export function frontMatterLength(text: string): number {
  if (!/^\uFEFF?---\r?\n(?:#[^\n]*\n){0,20}[\w-]+:/.test(text)) return 0;
  const closer = /\n---\r?(?:\n|$)/.exec(text);
  return closer ? closer.index + closer[0].length : 0;
}

/** Where `text` ends if the blank lines and `---` rules after it are left out. */
export function contentEnd(text: string): number {
  const floor = frontMatterLength(text);
  let end = text.length;
  while (end > floor) {
    const start = end > 1 ? text.lastIndexOf('\n', end - 2) + 1 : 0;
    if (!isSeparator(text.slice(start, end))) break;
    end = start;
  }
  return end;
}

/** Where `text` starts if the blank lines and rules before it are left out. */
export function contentStart(text: string): number {
  let start = 0;
  while (start < text.length) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    if (!isSeparator(text.slice(start, end))) break;
    start = end;
  }
  return start;
}

function isSeparator(line: string): boolean {
  const trimmed = trimLineEnd(line);
  return trimmed === '' || (trimmed.length >= 3 && !/[^-]/.test(trimmed));
}

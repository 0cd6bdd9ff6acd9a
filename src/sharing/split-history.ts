import { fencedLines } from '../merge/fences.ts';
import { parseHeading } from '../merge/headings.ts';
import { splitLines } from '../merge/lines.ts';
import { oneLine } from '../team/markdown/lines.ts';
import { newlineOf } from '../text.ts';

const PROJECT = /^(?:key file paths|sprint|pr #|file system|session|project learnings \(from import)/i;
const PORTABLE: Record<number, RegExp> = {
  2: /^(?:learnings|portable knowledge|team updates)/i,
  3: /^(?:runtime architecture|windows compatibility|critical paths|forwardability)/i,
};

/** An imported history: first what holds in any project, then what was about the old one. Every line stays. */
export function splitHistory(history: Buffer, source: string, time: string): Buffer {
  // Latin-1 maps bytes to characters one to one, so lines that are not UTF-8 keep their bytes.
  const text = history.toString('latin1').replace(/^\xef\xbb\xbf/, '');
  const newline = newlineOf(text);
  const lines = splitLines(text === '' || text.endsWith('\n') ? text : text + newline);
  const fenced = fencedLines(lines);
  const portable: string[] = [];
  const project: string[] = [];
  let current = portable;
  lines.forEach((line, index) => {
    const heading = fenced[index] ? undefined : parseHeading(line);
    const opensPortable = heading && PORTABLE[heading.level];
    if (opensPortable) {
      const title = heading.title.replace(/\s+/g, ' ');
      current = PROJECT.test(title) ? project : opensPortable.test(title) ? portable : current;
    }
    current.push(line);
  });

  const label = oneLine(source);
  const parts = [
    Buffer.from(
      `📌 Imported from ${label} on ${time}. Check project details against this repository.${newline}${newline}`,
    ),
    Buffer.from(portable.join(''), 'latin1'),
  ];
  if (project.length > 0) {
    parts.push(
      Buffer.from(`${newline}## Project Learnings (from import — ${label})${newline}${newline}`),
      Buffer.from(project.join(''), 'latin1'),
    );
  }
  return Buffer.concat(parts);
}

import { RefusedError } from '../errors.ts';
import { newlineOf, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';

const BOM = '\xef\xbb\xbf';

/**
 * Edits a file of the user's; `undefined` is "no such file". `edit` sees one character per byte and adds only
 * ASCII, so every byte that it leaves alone comes back as it was.
 */
export function editSharedFile(
  draft: Draft,
  file: string,
  edit: (text: string | undefined) => string | undefined,
): void {
  const whole = draft.files.read(file)?.toString('latin1');
  if (whole?.includes('\0'))
    throw new RefusedError(`${file} is not UTF-8 text. Save it as UTF-8, then try again.`);
  const bom = whole?.startsWith(BOM) ? BOM : '';
  const edited = edit(whole?.slice(bom.length));
  if (edited !== undefined) draft.files.write(file, Buffer.from(bom + edited, 'latin1'));
  else if (whole !== undefined) draft.files.remove(file);
}

export interface Span {
  start: number;
  end: number;
}

export function bytesOf(text: string, { start, end }: Span): Buffer {
  return Buffer.from(text.slice(start, end), 'latin1');
}

export function spliced(text: string, { start, end }: Span, replacement = ''): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

/** Adds a paragraph at the end. A file with no final newline keeps that trait, so removal can restore it. */
export function withParagraph(text: string | undefined, paragraph: string): string {
  if (text === undefined) return `${paragraph}\n`;
  const added = text === '' || text.endsWith('\n') ? `\n${paragraph}\n` : `\n\n${paragraph}`;
  return text + withNewlinesOf(text, added);
}

/** The inverse of `withParagraph`. The span is whole lines, less the last line break. */
export function withoutParagraph(text: string, { start, end }: Span): string | undefined {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (before === '') return after.trim() === '' ? undefined : after.replace(/^(\r?\n){1,2}/, '');
  const newline = newlineOf(text.includes('\n', start) ? text.slice(start) : text);
  const chop = (head: string): string => (head.endsWith(newline) ? head.slice(0, -newline.length) : head);
  if (after === '') return chop(chop(before));
  const hasBlankLine = chop(before) === '' || chop(before).endsWith('\n');
  return (hasBlankLine ? chop(before) : before) + after.replace(/^\r?\n/, '');
}

import { entryStarts } from './entry-starts.ts';
import { trimLineEnd } from './lines.ts';
import { contentEnd, contentStart, findSections } from './sections.ts';

/** A heading with its body and subsections. Text before the first heading has level 0 and no title. */
export interface Entry {
  /** The exact slice of the file, trailing blank lines included. */
  text: string;
  title: string;
  level: number;
  offset: number;
}

/** Splits Markdown into entries. Joining their texts gives `text` back. */
export function splitEntries(text: string): Entry[] {
  const starts = entryStarts(findSections(text));
  const entries = starts.map(({ title, level, offset }, index) => ({
    text: text.slice(offset, starts[index + 1]?.offset),
    title,
    level,
    offset,
  }));
  const preamble = text.slice(0, starts[0]?.offset);
  return preamble ? [{ text: preamble, title: '', level: 0, offset: 0 }, ...entries] : entries;
}

/** Equal for two copies of an entry, whatever their line endings and the separators around them. */
export function entryIdentity(text: string): string {
  const content = text.slice(0, contentEnd(text)).replace(/^\uFEFF/, '');
  return trimLineEnd(content.slice(contentStart(content)).replaceAll('\r\n', '\n'));
}

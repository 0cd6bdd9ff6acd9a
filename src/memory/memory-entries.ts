import { hash } from 'node:crypto';
import { entryIdentity, splitEntries, type Entry } from '../merge/entries.ts';
import { fencedLines } from '../merge/fences.ts';
import { announcesEntry, hasDate, namesGroup, namesPart, resemblesPart } from '../merge/headings.ts';
import { isBlank, isBullet, isSignature, splitLines } from '../merge/lines.ts';
import { findSections, frontMatterLength } from '../merge/sections.ts';
import { oneLine } from '../text.ts';
import { findDay } from './dates.ts';
import { fieldReader, shortened, withPlainSpaces } from './entry-text.ts';

/** A piece of a memory file. Joining the texts of a file's pieces gives the file back. */
export interface MemoryEntry {
  text: string;
  /** A `frame` is a file title or group heading. An `item` is a bullet or paragraph beneath one. A `record` has a heading. */
  form: 'frame' | 'item' | 'record';
  title: string;
  /** For an item: the frame that it stands under. */
  group?: MemoryEntry;
  /** The day that the entry names. */
  date?: string;
  /** For ordering: its own day, else the latest one above it, since files grow at the end. */
  orderDate: string;
}

const authorField = fieldReader('by|author|decided by|decider');
const dateField = fieldReader('date|decided');

/** The merge's entries, with lists of learnings and rules split further into their items. */
export function memoryEntries(text: string): MemoryEntry[] {
  const entries: MemoryEntry[] = [];
  let latest = '';
  let offset = 0;
  const add = (entry: Omit<MemoryEntry, 'orderDate'>): MemoryEntry => {
    const exact = text.slice(offset, (offset += entry.text.length));
    if (entry.date && entry.date > latest) latest = entry.date;
    entries.push({ ...entry, text: exact, orderDate: entry.date ?? latest });
    return entries.at(-1)!;
  };
  let first = true;
  for (const entry of withUntitledDocument(splitEntries(withPlainSpaces(text)))) {
    if (gathers(entry, first)) {
      const [head = '', ...items] = splitItems(entry);
      const group = add({ text: head, form: 'frame', title: entry.title });
      for (const item of items) {
        const title = itemTitle(item);
        add({ text: item, form: 'item', title, group, date: findDay(title) });
      }
    } else {
      const date = findDay(entry.title.slice(0, 300)) ?? findDay(dateField(entry.text) ?? '');
      add({ text: entry.text, form: 'record', title: shortened(entry.title, 300), date });
    }
    first &&= !entry.title;
  }
  return entries;
}

/** A file can open with the author and sections of a document whose title was cut off. They are one entry. */
function withUntitledDocument(entries: Entry[]): Entry[] {
  const [top, ...others] = entries;
  const isPart = (entry: Entry): boolean =>
    entry.level === 2 &&
    resemblesPart(entry) &&
    !namesGroup(entry) &&
    !hasDate(entry) &&
    !authorOf(entry.text);
  if (top?.level !== 0 || !isSignature(top.text.trimStart())) return entries;
  const end = others.findIndex((entry) => !isPart(entry));
  const parts = end < 0 ? others : others.slice(0, end);
  if (parts.length === 0) return entries;
  const { title } = parts.find((part) => !namesPart(part)) ?? parts[0]!;
  const text = [top, ...parts].map((part) => part.text).join('');
  return [{ ...top, text, title }, ...others.slice(parts.length)];
}

function gathers(entry: Entry, first: boolean): boolean {
  if (entry.level === 0) return !entry.title;
  if (namesGroup(entry)) return !hasDate(entry);
  if (/^patterns$/i.test(entry.title)) return entry.level <= 2;
  if (!first || entry.level > 1 || announcesEntry(entry) || authorField(entry.text)) return false;
  return findSections(entry.text).filter(({ quoted }) => !quoted).length === 1;
}

/** The heading, then each bullet or paragraph with the lines that belong to it. */
function splitItems({ text, level }: Entry): string[] {
  const headLength = level === 0 ? frontMatterLength(text) : text.indexOf('\n') + 1 || text.length;
  const lines = splitLines(text.slice(headLength));
  const fenced = fencedLines(lines);
  const pieces = [text.slice(0, headLength)];
  let introduced = false;
  lines.forEach((line, index) => {
    const isContent = !/^(?:\s*$|-{3,}\s*$|<!--)/.test(line);
    const continues = fenced[index] || /^\s/.test(line);
    const afterGap = index === 0 || isBlank(lines[index - 1]!);
    const starts = afterGap || line.startsWith('📌') || (isBullet(line) && !introduced);
    if (isContent && (pieces.length === 1 || (starts && !continues))) {
      pieces.push(line);
      // A list that follows a label with no gap belongs to that label.
      introduced = !isBullet(line) && /(?::|\*\*)$/.test(line.trimEnd());
    } else pieces[pieces.length - 1] += line;
  });
  return pieces;
}

function itemTitle(text: string): string {
  const [line = ''] = text.slice(0, 300).split(/\n|<!--/, 1);
  return shortened(oneLine(line.replace(/^[-*+>] /, '').replaceAll('**', '')), 100);
}

const OPEN_DOCUMENT = '# Decision: above\n\ntext\n\n';

/** Whether `text` starts an entry wherever it is put. Under a pasted document, most headings read as part of that. */
export function standsAlone(text: string): boolean {
  return splitEntries(OPEN_DOCUMENT + text)[1]?.offset === OPEN_DOCUMENT.length;
}

export function authorOf(text: string): string | undefined {
  return authorField(text.slice(0, 2000))?.slice(0, 200);
}

const UUID = '([0-9a-f]{8}-[0-9a-f-]{27})';
/** Where a decision, a rule and a note keep their id. */
const WRITTEN_IDS = [
  new RegExp(`\\n\\*\\*ID:\\*\\* ${UUID}`),
  new RegExp(`^[-*] .*<!-- id: ${UUID}`),
  new RegExp(`^---\\r?\\nid: "?${UUID}`),
];

/** The id written in the entry. One without gets an id from its content, which stays the same wherever it is moved. */
export function idOf(text: string): string {
  const written = WRITTEN_IDS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  return written ?? hash('sha1', entryIdentity(text)).slice(0, 16);
}

/** What people see and type. Any longer prefix of an id works too. */
export const SHORT_ID_LENGTH = 8;

export function shortId(id: string): string {
  return id.slice(0, SHORT_ID_LENGTH);
}

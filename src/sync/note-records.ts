import { hash } from 'node:crypto';
import { plainText } from '../text.ts';

/** One JSON object in a note, or the text between two. */
export interface NoteRecord {
  /** The same for every copy of the record, however its JSON is spaced. */
  id: string;
  text: string;
  fields: Record<string, unknown>;
}

/** Splits a note. `git notes append` and rewrites leave several objects in one, with or without lines between. */
export function parseNote(bytes: Buffer | undefined): NoteRecord[] {
  const text = plainText(bytes);
  const records = new Map<string, NoteRecord>();
  const add = (slice: string, fields: NoteRecord['fields']): void => {
    const id = hash('sha256', JSON.stringify(fields)).slice(0, 12);
    if (!records.has(id)) records.set(id, { id, text: slice, fields });
  };
  const addProse = (prose: string): void => {
    for (const paragraph of prose.split('\n\n').map((part) => part.trim())) {
      // Fences, and the brackets and commas of an array, only wrap the objects.
      if (/[^\s[\],`]/.test(paragraph.replaceAll('```json', ''))) add(paragraph, { content: paragraph });
    }
  };
  let taken = 0;
  for (const [start, end] of outermostBraces(text)) {
    const fields = parseObject(text.slice(start, end));
    if (!fields) continue;
    addProse(text.slice(taken, start));
    add(text.slice(start, end), fields);
    taken = end;
  }
  addProse(text.slice(taken));
  return [...records.values()];
}

export function formatNote(records: readonly Pick<NoteRecord, 'text'>[]): Buffer {
  return Buffer.from(`${records.map(({ text }) => text).join('\n\n')}\n`);
}

/** Keeps what either side added and drops what either removed. The order does not depend on which side is ours. */
export function mergeNote(base?: Buffer, ours?: Buffer, theirs?: Buffer): Buffer | undefined {
  const [first, second] = [ours, theirs]
    .map((side) => side ?? Buffer.alloc(0))
    .sort(Buffer.compare)
    .map(parseNote);
  const [old, inFirst, inSecond] = [parseNote(base), first!, second!].map(
    (records) => new Set(records.map(({ id }) => id)),
  );
  const kept = [
    ...first!.filter(({ id }) => !old!.has(id) || inSecond!.has(id)),
    ...second!.filter(({ id }) => !old!.has(id) && !inFirst!.has(id)),
  ];
  return kept.length > 0 ? formatNote(kept) : undefined;
}

/** The balanced `{...}` spans that no other encloses, in one pass. An unclosed brace or quote hides nothing after its line. */
function outermostBraces(text: string): [start: number, end: number][] {
  const spans: [number, number][] = [];
  const open: number[] = [];
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '\n') inString = false;
    else if (inString) {
      if (character === '\\') at++;
      else inString = character !== '"';
    } else if (character === '"') inString = open.length > 0;
    else if (character === '{') open.push(at);
    else if (character === '}' && open.length > 0) {
      const start = open.pop()!;
      while ((spans.at(-1)?.[0] ?? -1) > start) spans.pop();
      spans.push([start, at + 1]);
    }
  }
  return spans;
}

function parseObject(text: string): NoteRecord['fields'] | undefined {
  try {
    const fields = JSON.parse(text) as NoteRecord['fields'];
    // Nesting too deep to write out again is treated as text.
    return JSON.stringify(fields) === '{}' ? undefined : fields;
  } catch {
    return undefined;
  }
}

import { RefusedError } from '../errors.ts';
import { splitLines } from '../merge/lines.ts';
import { plainText } from '../text.ts';
import { memoryEntries, type MemoryEntry } from './memory-entries.ts';

export interface StoredEntry extends MemoryEntry {
  bytes: Buffer;
}

/** A file as entries with their exact bytes, so that moving some keeps every byte of all of them. */
export function storedEntries(key: string, content: Buffer): { bom: Buffer; entries: StoredEntry[] } {
  if (content.includes(0))
    throw new RefusedError(
      `${key} has NUL bytes, as UTF-16 text does. Save it as UTF-8 without them, then try again.`,
    );
  const bom = content.subarray(0, content.toString('utf8', 0, 3) === '\uFEFF' ? 3 : 0);
  let end = bom.length;
  const [bytes, lineEnd] = [content.toString('latin1'), /\r\n?|\n/g];
  // Decoding changes lengths, but never the number of lines.
  const entries = memoryEntries(plainText(content)).map((entry, index, all) => {
    const start = end;
    for (let lines = splitLines(entry.text).length; lines > 0; lines--)
      end = lineEnd.test(bytes) ? lineEnd.lastIndex : content.length;
    return Object.assign(entry, { bytes: content.subarray(start, index < all.length - 1 ? end : undefined) });
  });
  return { bom, entries };
}

export function joinEntries(bom: Buffer, entries: StoredEntry[]): Buffer {
  return Buffer.concat([bom, ...entries.map(({ bytes }) => bytes)]);
}

import { newlineOf, sameBytes } from '../text.ts';
import { isBlank, joinLines } from './lines.ts';
import { mergeJson } from './merge-json.ts';
import { mergeLines } from './merge-lines.ts';
import { mergeMarkdown, type MergedMarkdown } from './merge-markdown.ts';
import { mergeText } from './merge-text.ts';
import { changedOf } from './weave.ts';

export interface Conflict {
  /** The entry's title, the JSON path, or else the file's key. */
  title: string;
  /** The whole other file, when `content` cannot hold both versions. The caller must keep it. */
  displaced?: Buffer;
}

export interface Merged {
  content: Buffer | undefined;
  conflicts: Conflict[];
}

/**
 * Merges two versions of a file; `undefined` means no such file. The result never has conflict markers,
 * and is the same whichever side is ours.
 */
export function mergeContent(
  key: string,
  base: Buffer | undefined,
  ours: Buffer | undefined,
  theirs: Buffer | undefined,
): Merged {
  if (sameBytes(ours, theirs) || sameBytes(base, theirs)) return { content: ours, conflicts: [] };
  if (sameBytes(base, ours)) return { content: theirs, conflicts: [] };

  // Everything below may favour its first side on a tie, because the bytes decide which side that is.
  const oursFirst = ours && (!theirs || Buffer.compare(ours, theirs) < 0);
  const [first, second] = oursFirst ? [ours, theirs] : [theirs!, ours];
  if ([base, first, second].some((bytes) => bytes?.includes(0))) return keepFirst(key, first, second);
  return /\.json$/i.test(key)
    ? mergeJsonFile(key, base, first, second)
    : mergePastSettled(key, base, first, second);
}

/** Enough of a file to tell how its last entry is built. */
const CONTEXT_BYTES = 1 << 16;

/** When both sides only appended, the start of a large file is copied and never split. */
function mergePastSettled(
  key: string,
  base: Buffer | undefined,
  first: Buffer,
  second: Buffer | undefined,
): Merged {
  const extendsBase = (side: Buffer): boolean => sameBytes(base, side.subarray(0, base?.length));
  if (!base || !second || base.length <= CONTEXT_BYTES || !extendsBase(first) || !extendsBase(second))
    return mergeTextFile(key, base, first, second);
  const cut = base.lastIndexOf(10, base.length - CONTEXT_BYTES) + 1;
  const { content, conflicts } = mergeTextFile(
    key,
    base.subarray(cut),
    first.subarray(cut),
    second.subarray(cut),
  );
  return { content: Buffer.concat([base.subarray(0, cut), content!]), conflicts };
}

function keepFirst(key: string, first: Buffer, second: Buffer | undefined): Merged {
  return { content: first, conflicts: [second ? { title: key, displaced: second } : { title: key }] };
}

function mergeJsonFile(
  key: string,
  base: Buffer | undefined,
  first: Buffer,
  second: Buffer | undefined,
): Merged {
  if (!second) return keepFirst(key, first, second);
  const merged = mergeJson(base, first, second);
  if (!merged) {
    // Comments are common in such files, and edits far apart still merge.
    const text = mergeText(bytewise(base), bytewise(first), bytewise(second));
    return text === undefined
      ? keepFirst(key, first, second)
      : { content: fromBytewise(text), conflicts: [] };
  }
  const conflicts = merged.conflicts.map(({ path, displaces }) => ({
    title: path || key,
    ...(displaces && { displaced: second }),
  }));
  return { content: merged.content, conflicts };
}

const BOM = '\xEF\xBB\xBF';

function mergeTextFile(
  key: string,
  base: Buffer | undefined,
  first: Buffer,
  second: Buffer | undefined,
): Merged {
  const [before, one, other] = [withoutBom(base), withoutBom(first), withoutBom(second)];
  const { text, conflicts } = mergeByKind(key, before.text, one.text, other.text);
  if (!second && isBlank(text)) return { content: undefined, conflicts: [] };
  return {
    content: fromBytewise(changedOf(before.bom, one.bom, other.bom) + text),
    conflicts: conflicts.map((title) => ({ title: fromBytewise(title).toString() || key })),
  };
}

function mergeByKind(key: string, base: string, first: string, second: string): MergedMarkdown {
  const spliced = spliceEnds(base, first, second) ?? spliceEnds(base, second, first);
  if (spliced !== undefined) return { text: spliced, conflicts: [] };
  if (/\.(?:md|markdown)$/i.test(key)) return mergeMarkdown(base, first, second);
  if (/\.(?:jsonl|ndjson)$/i.test(key)) {
    // Records are added and dropped, never edited, so they cannot conflict.
    return { text: mergeLines(base, first, second, { records: true }).text, conflicts: [] };
  }
  const { text, conflicted } = mergeLines(base, first, second);
  if (!conflicted) return { text, conflicts: [] };
  return { text: first && second ? text : first || second, conflicts: [''] };
}

/** One side cut lines off the end and the other appended some, as when an append is undone. Exact to the byte. */
function spliceEnds(base: string, shortened: string, extended: string): string | undefined {
  if (!startsWithLines(base, shortened) || !startsWithLines(extended, base)) return undefined;
  const appended = extended.slice(base.length);
  return joinLines(
    [shortened, base.endsWith('\n') ? appended : appended.replace(/^\r?\n/, '')],
    newlineOf(extended),
  );
}

function startsWithLines(text: string, start: string): boolean {
  if (!text.startsWith(start)) return false;
  return start === '' || start.endsWith('\n') || /^\r?\n/.test(text.slice(start.length));
}

export function withoutBom(bytes: Buffer | undefined): { bom: string; text: string } {
  const text = bytewise(bytes);
  return text.startsWith(BOM) ? { bom: BOM, text: text.slice(BOM.length) } : { bom: '', text };
}

/** One character per byte, so that any encoding survives. All the structure that we read is ASCII. */
function bytewise(bytes: Buffer | undefined): string {
  return bytes?.toString('latin1') ?? '';
}

export function fromBytewise(text: string): Buffer {
  return Buffer.from(text, 'latin1');
}

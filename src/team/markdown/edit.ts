import { isUtf8 } from 'node:buffer';
import { CorruptError } from '../../errors.ts';
import { joinLines, splitLines } from '../../merge/lines.ts';
import { endsLinesWithCr, newlineOf, withNewlinesOf } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';

/** Rewrites one of the team's files through `edit`, which gets its `editableText`, or '' if it is missing. */
export async function editDocument(draft: Draft, key: string, edit: (text: string) => string): Promise<void> {
  const bytes = (await draft.state.read(key)) ?? Buffer.alloc(0);
  const before = editableText(bytes);
  const after = edit(before);
  if (after === before) return;
  if (!isUtf8(bytes))
    throw new CorruptError(`${draft.pathOf(key)} is not UTF-8. Save it as UTF-8, then try again.`);
  draft.state.write(key, endsLinesWithCr(bytes.toString()) ? after.replaceAll('\n', '\r') : after);
}

/** A file's exact text, but with LF where CR alone ends its lines. `editDocument` puts those back. */
export function editableText(bytes: Buffer): string {
  const text = bytes.toString();
  return endsLinesWithCr(text) ? text.replaceAll('\r', '\n') : text;
}

export function insertAfter(text: string, index: number, addition: string): string {
  const lines = splitLines(text);
  lines.splice(index + 1, 0, withNewlinesOf(text, `${addition}\n`));
  return joinLines(lines, newlineOf(text));
}

export function appendBlock(text: string, block: string): string {
  const gap = text.trim() === '' || /\n\r?\n$/.test(text) ? '' : '\n';
  return joinLines([text, withNewlinesOf(text, `${gap}${block}\n`)], newlineOf(text));
}

/** Edits by line index. Each gets the line without its ending, and gives undefined to remove it. */
export type LineEdits = Iterable<readonly [index: number, edit: (line: string) => string | undefined]>;

export function editLines(text: string, edits: LineEdits): string {
  const lines = splitLines(text);
  for (const [index, edit] of edits) {
    const line = lines[index];
    if (!line) continue;
    const ending = /\r?\n$/.exec(line)?.[0] ?? '';
    const edited = edit(line.slice(0, line.length - ending.length));
    lines[index] = edited === undefined ? '' : edited + ending;
  }
  return lines.join('');
}

import type * as z from 'zod/mini';
import { CorruptError, listing, messageOf } from './errors.ts';

/** Text or bytes to store. Text is written as UTF-8. */
export type Content = string | Uint8Array;

export function toBytes(content: Content): Buffer {
  if (typeof content === 'string') return Buffer.from(content);
  return Buffer.isBuffer(content) ? content : Buffer.from(content);
}

/** Equality where `undefined` means "no such file". */
export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b;
}

/** Text for parsing: no BOM, LF line endings. To edit a file in place, keep its own bytes instead. */
export function plainText(bytes: Uint8Array | undefined): string {
  const text = (bytes ? toBytes(bytes).toString() : '').replace(/^\ufeff/, '');
  // As in CommonMark, CR ends a line too. Agents append with LF, so such a file does not stay pure.
  return text.replace(/\r\n?/g, '\n');
}

/** Windows PowerShell saves UTF-16, which would read as nonsense and be spoilt by an append. */
export function refuseUtf16(file: string, bytes: Uint8Array | undefined): void {
  if (bytes && [0xfffe, 0xfeff].includes(bytes[0]! * 256 + bytes[1]!))
    throw new CorruptError(`${file} is UTF-16. Save it as UTF-8, then try again.`);
}

/** Whether CR alone ends the lines, but perhaps the last. */
export function endsLinesWithCr(text: string): boolean {
  const body = text.trimEnd();
  return !body.includes('\n') && body.includes('\r');
}

export function newlineOf(text: string): '\n' | '\r\n' {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** `text` with the line endings that `model` uses. */
export function withNewlinesOf(model: string, text: string): string {
  return text.replace(/\r?\n/g, newlineOf(model));
}

/** Each run of white space and control characters becomes one space. */
export function oneLine(text: string): string {
  return text.replace(/[\s\0-\x1f\x7f-\x9f]+/g, ' ').trim();
}

/** By code unit. `localeCompare` first loads its collation tables, which takes milliseconds. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

/** Parses and checks a JSON file. Errors name `file` and every problem. */
export function parseJson<T>(file: string, bytes: Uint8Array, schema: z.ZodMiniType<T>): T {
  refuseUtf16(file, bytes);
  let value: unknown;
  try {
    value = JSON.parse(plainText(bytes));
  } catch (error) {
    throw new CorruptError(`${file} is not valid JSON: ${messageOf(error)}. Fix or restore the file.`);
  }
  const checked = schema.safeParse(value);
  if (!checked.success) throw new CorruptError(listing(`${file} is not valid:`, problemsOf(checked.error)));
  return checked.data;
}

/** A key in another case, or with `_` or `-`, would otherwise be passed over as someone else's. */
export function refuseMisspeltKeys(file: string, value: object, known: readonly string[]): void {
  const bare = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');
  for (const key of Object.keys(value)) {
    const meant = known.find((name) => name !== key && bare(name) === bare(key));
    if (meant) throw new CorruptError(`${file} has the key "${key}". Spell it "${meant}".`);
  }
}

export function problemsOf(error: z.core.$ZodError): string[] {
  return error.issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
}

/** A pattern with Unicode classes takes over a millisecond to compile, so start-up code tries an ASCII one first. */
export function isPlainAscii(text: string): boolean {
  return /^[ -~]*$/.test(text);
}

/** Lowercase letters and digits of any script, with `-` for every other run. */
export function slugify(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(isPlainAscii(text) ? /[^a-z0-9]+/g : new RegExp(String.raw`[^\p{L}\p{M}\p{N}]+`, 'gu'), '-')
    .replace(/^-|-$/g, '');
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** The first few of a list that may be long. */
export function some(items: readonly string[], shown = 5): string {
  return items.slice(0, shown).join(', ') + (items.length > shown ? ` and ${items.length - shown} more` : '');
}

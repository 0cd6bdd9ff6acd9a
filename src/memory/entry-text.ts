import { fencedLines } from '../merge/fences.ts';
import { splitLines } from '../merge/lines.ts';
import { newlineOf, withNewlinesOf, toBytes, type Content } from '../text.ts';

/** No-break spaces come with pasted text. The length stays the same. */
export function withPlainSpaces(text: string): string {
  return text.replaceAll('\u00a0', ' ');
}

export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

const STRUCTURE =
  /^(?:#{1,6}(?:[ \t]|\xc2?\xa0)| {0,3}(?:```|~~~)|(?:[-*][ \xa0])?\*\*(?:id|supersede[sd]|status|standing)\b)/i;

/** Users' text as the body of an entry. No line of it can start another entry, open a fence or forge a field. */
export function asBody(text: string): string {
  const lines = splitLines(text.replace(/\r\n?/g, '\n').replaceAll('\0', '').trim());
  const fenced = fencedLines(lines);
  const defused = (line: string, index: number): string => {
    if (!STRUCTURE.test(line)) return line;
    if (!fenced[index]) return `\\${line.trimStart()}`;
    return /^[ `~]/.test(line) ? line : ` ${line}`;
  };
  return lines.map(defused).join('');
}

/** `**Name:** value` lines. Fields without a value are left out. */
export function formatFields(fields: Record<string, string | undefined>): string {
  return Object.entries(fields)
    .filter(([, value]) => value)
    .map(([name, value]) => `**${name}:**${/^(?:[`~]{3}|[-*] |\|).*\n/.test(value!) ? '\n' : ' '}${value}\n`)
    .join('');
}

/** Finds `**Name:** value` or `**Name**: value`, bulleted or not. `names` is a regular expression. */
export function fieldReader(names: string): (text: string) => string | undefined {
  const pattern = new RegExp(`^(?:[-*] )?\\*\\*(?:${names})(?::\\*\\*|\\*\\*:)(.*)`, 'im');
  return (text) => pattern.exec(withPlainSpaces(text))?.[1]!.trim() || undefined;
}

/** `file` with `entry` after a blank line, in the file's line endings. All other bytes stay, whatever their encoding. */
export function withEntry(file: Buffer | undefined, entry: Content, title: string): Buffer {
  const added = toBytes(entry).toString('latin1');
  const before = file?.length ? file.toString('latin1') : `# ${title}${newlineOf(added)}`;
  const gap = /\n\r?\n$/.test(before.slice(-3)) ? 0 : before.endsWith('\n') ? 1 : 2;
  const ended = added.endsWith('\n') ? added : `${added}\n`;
  return Buffer.from(before + newlineOf(before).repeat(gap) + withNewlinesOf(before, ended), 'latin1');
}

import { fencedLines } from '../merge/fences.ts';
import { LOOSE_HASHES } from '../merge/headings.ts';
import { splitLines } from '../merge/lines.ts';
import { newlineOf, refuseUtf16, withNewlinesOf, toBytes, type Content } from '../text.ts';

/** No-break spaces come with pasted text. The length stays the same. */
export function withPlainSpaces(text: string): string {
  return text.replaceAll('\u00a0', ' ');
}

export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

const FIELD_LEAD = String.raw`(?:[-*+][ \t\xa0]{1,4})?`;
const STRUCTURE = new RegExp(
  String.raw`^(?:#{1,6}(?:[ \t]|\xc2?\xa0)| {0,3}(?:${'```'}|~~~)|${FIELD_LEAD}(?:\*\*|__)(?:id|supersede[sd]|status|standing|permanent)\b)`,
  'i',
);

/** Users' text as the body of an entry. No line of it can start another entry, open a fence or forge a field. */
export function asBody(text: string): string {
  const lines = splitLines(text.replace(/\r\n?/g, '\n').replaceAll('\0', '').trim());
  const fenced = fencedLines(lines);
  const defused = (line: string, index: number): string => {
    if (LOOSE_HASHES.test(line)) return fenced[index] ? `    ${line}` : `\\${line.trimStart()}`;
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

const BOLD_FIELD = /^(?:[-*+] )?\*\*\w+(?::\*\*|\*\*:)/m;

/**
 * Finds `**Name:** value` or `**Name**: value`, bulleted or not. `names` is a regular expression. In an entry
 * with no bold fields, `Name: value` counts in its first lines too; elsewhere that is prose.
 */
export function fieldReader(names: string): (text: string) => string | undefined {
  const bold = new RegExp(String.raw`^${FIELD_LEAD}(\*\*|__)(?:${names})(?: ?:\1|\1 ?:)(?<value>.*)`, 'im');
  const plain = new RegExp(`^${FIELD_LEAD}(?:${names}) ?: (?<value>.*)`, 'im');
  return (original) => {
    const text = withPlainSpaces(original);
    const found = bold.exec(text) ?? (BOLD_FIELD.test(text) ? undefined : plain.exec(firstLines(text)));
    return found?.groups!.value!.trim() || undefined;
  };
}

function firstLines(text: string): string {
  return text
    .split('\n', 8)
    .join('\n')
    .split(/```|~~~/, 1)[0]!;
}

/** `file` with `entry` after a blank line, in the file's line endings. All other bytes stay, whatever their encoding. */
export function withEntry(file: Buffer | undefined, entry: Content, title: string): Buffer {
  refuseUtf16(`The ${title.toLowerCase()} file`, file);
  const added = toBytes(entry).toString('latin1');
  const before = file?.length ? file : Buffer.from(`# ${title}${newlineOf(added)}`);
  const firstLine = before.toString('latin1', 0, before.indexOf('\n') + 1);
  const end = before.subarray(-3).toString('latin1');
  const gap = /\n\r?\n$/.test(end) ? 0 : end.endsWith('\n') ? 1 : 2;
  const ended = added.endsWith('\n') ? added : `${added}\n`;
  const rest = newlineOf(firstLine).repeat(gap) + withNewlinesOf(firstLine, ended);
  return Buffer.concat([before, Buffer.from(rest, 'latin1')]);
}

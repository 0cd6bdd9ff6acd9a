import { fencedLines } from '../../merge/fences.ts';
import { parseHeading } from '../../merge/headings.ts';
import { splitLines } from '../../merge/lines.ts';
import { isPlainAscii, oneLine as onOneLine } from '../../text.ts';

/** A line of prose: outside code fences and comments, and not blank. */
export interface Line {
  /** Its place among all the file's lines, for editing. */
  index: number;
  /** Trimmed at both ends. */
  text: string;
  heading?: { level: number; title: string };
  /** The headings above it, outermost first, each as `labelOf` gives it. A heading includes itself. */
  sections: readonly string[];
}

export function proseLines(text: string): Line[] {
  const all = splitLines(text);
  const fenced = fencedLines(all);
  const lastCommentEnd = all.findLastIndex((line) => line.includes('-->'));
  const lines: Line[] = [];
  let open: { level: number; label: string }[] = [];
  let sections: string[] = [];
  let inComment = false;
  for (const [index, raw] of all.entries()) {
    const trimmed = raw.trim();
    if (fenced[index] || !trimmed) continue;
    if (inComment || (trimmed.startsWith('<!--') && index <= lastCommentEnd)) {
      inComment = !trimmed.includes('-->');
      continue;
    }
    const heading = headingAt(trimmed, all[index - 1], all[index + 1]);
    if (heading) {
      open = [
        ...open.filter(({ level }) => level < heading.level),
        { ...heading, label: labelOf(heading.title) },
      ];
      sections = open.map(({ label }) => label);
    }
    lines.push({ index, text: trimmed, heading, sections });
  }
  return lines;
}

function headingAt(text: string, above = '', below = ''): Line['heading'] {
  const hashed = parseHeading(text);
  if (hashed) return { ...hashed, title: hashed.title.replace(/(?<!\s)\s+#+$/, '') };
  const underline = /^(?:={3,}|-{3,})$/.exec(below.trim())?.[0];
  if (!underline || above.trim() || !/^[\p{L}\p{N}]/u.test(text)) return undefined;
  return { level: underline.startsWith('=') ? 1 : 2, title: text };
}

/** A heading, column or field name without its case, emoji and punctuation. */
export function labelOf(text: string): string {
  if (isPlainAscii(text.replaceAll('—', ''))) return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join(' ');
  return (
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{Mn}\p{Mc}\p{N}]*/gu) ?? []
  )
    .join(' ')
    .replaceAll('\uFE0F', '');
}

/** Inline Markdown as it reads: no emphasis, code marks, link targets or emoji. */
export function plain(text: string): string {
  return text
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*+|`|~~|__|[\p{Extended_Pictographic}\p{Emoji_Modifier}\uFE0F\u200D]/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');
}

export function withoutBullet(text: string): string {
  return text.replace(/^(?:[-*+•]|\d{1,9}[.)])\s+/, '');
}

/** `- **Role:** Tester`, `**Role**: Tester` or `Role: Tester`. */
export function fieldOf(text: string): { label: string; value: string } | undefined {
  const colon = text.indexOf(':');
  if (colon < 1 || colon > 60 || text.startsWith('|')) return undefined;
  const value = text.slice(colon + 1).replace(/^(?:\*\*|__)/, '');
  return { label: labelOf(withoutBullet(text.slice(0, colon))), value: value.trim() };
}

/** A user's text, made safe to stand inside one line of Markdown. */
export function oneLine(text: string): string {
  return onOneLine(text).replaceAll('<!--', '&lt;!--');
}

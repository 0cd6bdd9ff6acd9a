import { CorruptError, messageOf } from '../errors.ts';
import { frontMatterLength } from '../merge/sections.ts';

/** The YAML between the opening `---` lines, which is empty if there is none, and the text after it. */
export function splitFrontMatter(text: string): { header: string; body: string } {
  const length = frontMatterLength(text);
  if (length === 0) return { header: '', body: text };
  const header = text.slice(text.indexOf('\n') + 1, text.lastIndexOf('\n---', length - 1) + 1);
  return { header, body: text.slice(length) };
}

/** Strict YAML. Errors name `file`. */
export async function parseFrontMatter(
  file: string,
  text: string,
): Promise<{ data: Record<string, unknown>; body: string }> {
  const { header, body } = splitFrontMatter(text);
  if (!header) return { data: {}, body };
  const { parse } = await import('yaml');
  try {
    return { data: parse(header, { logLevel: 'error' }) as Record<string, unknown>, body };
  } catch (error) {
    throw new CorruptError(`The front matter of ${file} is not valid YAML: ${messageOf(error)}`);
  }
}

/** One top-level value as a line of text. Agents often write headers that are not valid YAML, and this reads those too. */
export function frontMatterField(text: string, name: string): string | undefined {
  const lines = splitFrontMatter(text).header.split('\n');
  const start = lines.findIndex((line) => line.toLowerCase().startsWith(`${name}:`));
  if (start < 0) return undefined;
  const end = lines.findIndex((line, index) => index > start && /^\S/.test(line));
  const value = lines
    .slice(start, end < 0 ? undefined : end)
    .map((line) => line.trim())
    .join(' ')
    .slice(name.length + 1)
    .trim()
    .replace(/^[>|][+-]?\s+/, '');
  if (/^".*"$/.test(value)) return value.slice(1, -1).replace(/\\(["\\])/g, '$1');
  return /^'.*'$/.test(value) ? value.slice(1, -1).replaceAll("''", "'") : value || undefined;
}

/** Values are quoted as JSON, which YAML reads, so users' text stays text. */
export function formatFrontMatter(fields: Record<string, unknown>): string {
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`);
  return `---\n${lines.join('')}---\n`;
}

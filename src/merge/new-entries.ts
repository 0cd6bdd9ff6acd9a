import { newlineOf, withNewlinesOf } from '../text.ts';
import { entryIdentity, splitEntries, type Entry } from './entries.ts';
import { fencedLines } from './fences.ts';
import { hasDate, parseHeading } from './headings.ts';
import { isBlank, isBullet, isSignature, joinLines, splitLines, trimLineEnd } from './lines.ts';
import { fromBytewise, withoutBom } from './merge-content.ts';
import { contentEnd } from './sections.ts';

/** A line, or a whole code fence, with the blank lines above it. */
interface Part {
  lead: string;
  text: string;
  key: string;
}

interface Candidate {
  entry: Entry;
  identity: string;
  parts: Part[];
  /** The keys of its parts that were seen under the same heading. */
  seen: Set<string>;
  /** It is an entry that was seen, with lines added. Otherwise it is one of its own. */
  continues: boolean;
}

/** What a Markdown file holds that other versions of it never did. Nothing is ever edited or deleted through it. */
export class NewEntries {
  private candidates: Candidate[];
  private readonly hasBareTitle: boolean;

  constructor(file: Buffer) {
    const entries = splitEntries(textOf(file));
    // A title on top of other entries only names the file.
    this.hasBareTitle =
      entries.length > 1 && entries[0]!.level === 1 && partsOf(entries[0]!.text).length === 1;
    this.candidates = entries
      .map((entry) => ({
        entry,
        identity: entryIdentity(entry.text),
        parts: partsOf(entry.text),
        seen: new Set<string>(),
        continues: entry.level === 0,
      }))
      .filter(({ identity }) => identity !== '');
  }

  get isEmpty(): boolean {
    return this.candidates.length === 0;
  }

  /** Rules out whatever `version` holds. */
  exclude(version: Buffer): void {
    const text = textOf(version);
    const entries = splitEntries(text);
    const identities = new Set(entries.map((entry) => entryIdentity(entry.text)));
    const remaining = this.candidates.filter(({ identity }) => !identities.has(identity));
    const namesakes = new Map(remaining.map(({ entry }) => [headingOf(entry), [] as string[][]]));
    for (const entry of entries) namesakes.get(headingOf(entry))?.push(keysOf(entry.text));
    const holders = new Map(Array.from(namesakes, ([heading, all]) => [heading, holdersOf(all)]));
    const everywhere = new Set(remaining.length > 0 ? keysOf(text) : []);
    const lines = new Set(remaining.length > 0 ? text.split('\n') : []);
    const whole = `\n${text}\n`;

    this.candidates = remaining.filter((candidate) => {
      const { entry, identity, parts, seen } = candidate;
      const own = new Set(parts.map(({ key }) => key));
      // Text under no heading was appended to whichever entry came last.
      if (entry.level === 0) for (const key of own) if (everywhere.has(key)) seen.add(key);
      const holding = holders.get(headingOf(entry))!;
      for (const key of own) if (holding.has(key)) seen.add(key);
      const isExtended = (keys: string[]): boolean => keys.every((key) => own.has(key));
      candidate.continues ||=
        holding.size > 0 &&
        (!isRecord(candidate) || [...own].some((key) => holding.get(key)?.some(isExtended)));
      // Among other neighbours, the same text can be a subsection.
      const isQuoted = (): boolean =>
        everywhere.has(parts[0]!.key) &&
        identity.split('\n').every((line) => lines.has(line)) &&
        whole.includes(`\n${identity}\n`);
      return seen.size < own.size && !isQuoted();
    });
  }

  /** `current` with the new lines at the end of their entries, and the new entries at its end. */
  addTo(current: Buffer | undefined): Buffer {
    const { bom, text } = withoutBom(current);
    const newline = newlineOf(text);
    const entries = splitEntries(text);
    const positions = new Map(entries.map((entry, index) => [headingOf(entry), index]));
    const texts = entries.map((entry) => entry.text);
    const added: string[] = [];
    for (const candidate of this.candidates) {
      const { entry, identity, parts, continues } = candidate;
      if (this.hasBareTitle && entry.offset === 0 && text) continue;
      const lines = withNewlinesOf(text, continues ? unseenText(candidate) : identity);
      const at = continues && entry.level > 0 ? positions.get(headingOf(entry)) : undefined;
      if (at !== undefined) {
        const end = contentEnd(texts[at]!);
        texts[at] = joinLines([texts[at]!.slice(0, end), lines, texts[at]!.slice(end)], newline);
      } else if (entry.level === 0) added.push(lines);
      else {
        const isSpaced = added.length === 0 && (!text || text.endsWith(newline + newline));
        added.push(isSpaced ? '' : newline, continues ? parts[0]!.key : '', lines);
      }
    }
    const joined = joinLines([...texts, ...added], newline);
    return fromBytewise(bom + joined + (joined.endsWith('\n') ? '' : newline));
  }
}

/** Every key of these entries. Each entry is filed under its rarest one, so thousands of namesakes are not all compared. */
function holdersOf(entries: string[][]): Map<string, string[][]> {
  const counts = new Map<string, number>();
  for (const key of entries.flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  const holders = new Map(Array.from(counts.keys(), (key) => [key, [] as string[][]]));
  for (const keys of entries.filter(({ length }) => length > 0))
    holders
      .get(keys.reduce((rarest, key) => (counts.get(key)! < counts.get(rarest)! ? key : rarest)))!
      .push(keys);
  return holders;
}

/** A new heading brings its section along, and a new line the rest of its bullet or paragraph. */
function unseenText({ parts, seen }: Candidate): string {
  let [inNewSection, inNewBlock] = [false, false];
  return parts
    .filter(({ lead, text, key }) => {
      if (parseHeading(text)) inNewSection = !seen.has(key);
      const follows = inNewBlock && !lead && !isBullet(text) && !parseHeading(text);
      return (inNewBlock = inNewSection || follows || !seen.has(key));
    })
    .map(({ lead, text }) => lead + text)
    .join('');
}

/** Two records can share a title, whereas a heading such as `## Learnings` names one list. */
function isRecord({ entry, parts }: Candidate): boolean {
  return entry.level > 2 || hasDate(entry) || parts.some(({ text }) => isSignature(text));
}

function textOf(file: Buffer): string {
  return withoutBom(file).text.replace(/\r\n?/g, '\n');
}

function headingOf({ level, title }: Entry): string {
  return `${level} ${title}`;
}

function keysOf(text: string): string[] {
  return partsOf(text).map(({ key }) => key);
}

function partsOf(text: string): Part[] {
  const lines = splitLines(text.slice(0, contentEnd(text)));
  const fenced = fencedLines(lines);
  const parts: Part[] = [];
  let lead = '';
  lines.forEach((line, index) => {
    const last = parts.at(-1);
    if (last && fenced[index] && fenced[index - 1]) {
      last.text += line;
      last.key += `\n${trimLineEnd(line)}`;
    } else if (isBlank(line)) lead += line;
    else {
      parts.push({ lead, text: line, key: trimLineEnd(line) });
      lead = '';
    }
  });
  return parts;
}

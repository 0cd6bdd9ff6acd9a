import { plural } from '../text.ts';

/** The parts of a briefing in the order shown, each with what one of its entries is called. */
const SECTIONS = {
  charter: ['Your charter', 'charter section'],
  attention: ['Needs attention', 'notice'],
  rules: ['Standing rules', 'standing rule'],
  focus: ['Current focus', 'focus note'],
  decisions: ['Decisions', 'decision'],
  history: ['Your history', 'history item'],
  knowledge: ['Team knowledge', 'note'],
  skills: ['Skills', 'skill'],
} as const;

export type Section = keyof typeof SECTIONS;

const POINTERS_LEAD = '\n\nToo long to show here; search for the id to read one:';
const headingOf = (section: Section): string => `\n\n# ${SECTIONS[section][0]}`;

/** Text that is filled entry by entry and never grows past its room. */
export class BriefingPage {
  private readonly entries = new Map<Section, string[]>();
  private readonly pointers = new Map<Section, string[]>();
  private used = 0;
  private readonly room: number;

  constructor(room: number) {
    this.room = room;
  }

  get free(): number {
    return this.room - this.used;
  }

  /** Adds the whole text, or nothing if it does not fit. */
  add(section: Section, text: string): boolean {
    if (!this.reserve(section, text.length + 2)) return false;
    this.entries.get(section)!.push(text);
    return true;
  }

  /** Names an entry that is not shown. These stand together at the end of their section, where none reads as part of an entry. */
  addPointer(section: Section, line: string): boolean {
    const lines = this.pointers.get(section) ?? [];
    const length = line.length + 1 + (lines.length === 0 ? POINTERS_LEAD.length : 0);
    if (!this.reserve(section, length)) return false;
    this.pointers.set(section, [...lines, line]);
    return true;
  }

  private reserve(section: Section, length: number): boolean {
    const needed = length + (this.entries.has(section) ? 0 : headingOf(section).length);
    if (needed > this.free) return false;
    this.used += needed;
    if (!this.entries.has(section)) this.entries.set(section, []);
    return true;
  }

  toString(): string {
    return (Object.keys(SECTIONS) as Section[])
      .filter((section) => this.entries.has(section))
      .map((section) => {
        const pointers = this.pointers.get(section);
        const shown = [headingOf(section), ...this.entries.get(section)!].join('\n\n');
        return pointers ? shown + [POINTERS_LEAD, ...pointers].join('\n') : shown;
      })
      .join('');
  }
}

export function describeCounts(counts: Partial<Record<Section, number>>): string {
  return (Object.keys(SECTIONS) as Section[])
    .filter((section) => counts[section])
    .map((section) => plural(counts[section]!, SECTIONS[section][1]))
    .join(', ');
}

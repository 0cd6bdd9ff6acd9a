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

const headingOf = (section: Section): string => `\n\n# ${SECTIONS[section][0]}`;

/** Text that is filled entry by entry and never grows past its room. */
export class BriefingPage {
  private readonly entries = new Map<Section, string[]>();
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
    const entries = this.entries.get(section) ?? [];
    const length = text.length + 2 + (entries.length === 0 ? headingOf(section).length : 0);
    if (length > this.free) return false;
    this.used += length;
    entries.push(text);
    this.entries.set(section, entries);
    return true;
  }

  toString(): string {
    return (Object.keys(SECTIONS) as Section[])
      .filter((section) => this.entries.has(section))
      .map((section) => [headingOf(section), ...this.entries.get(section)!].join('\n\n'))
      .join('');
  }
}

export function describeCounts(counts: Partial<Record<Section, number>>): string {
  return (Object.keys(SECTIONS) as Section[])
    .filter((section) => counts[section])
    .map((section) => plural(counts[section]!, SECTIONS[section][1]))
    .join(', ');
}

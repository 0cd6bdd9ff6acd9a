import type { BriefingPage, Section } from './briefing-page.ts';
import { shortened } from './entry-text.ts';
import { shortId } from './memory-entries.ts';
import { agentOfKey, POLICY_INBOX, type MemoryKind } from './memory-kinds.ts';
import type { Found, MemoryIndex } from './search/memory-index.ts';
import { bestFirst, newestFirst, scoreDocuments } from './search/rank.ts';
import { CHARACTERS, label } from './search/segment.ts';
import { queryTerms } from './search/terms.ts';

export interface BriefingEntry {
  section: Section;
  id: string;
  key: string;
  title: string;
  /** The team that it is inherited from. */
  source?: string;
}

const SECTION_OF: Partial<Record<MemoryKind, Section>> = {
  rule: 'rules',
  decision: 'decisions',
  history: 'history',
  knowledge: 'knowledge',
  skill: 'skills',
};

export const FOCUS_KEY = 'identity/now.md';
/** An entry that scores less than this share of the best one only happens to have a word of the task. */
const RELEVANT_SHARE = 0.3;
/** Kept from all but the best match, so that the latest news reaches every agent. */
const RECENT_SHARE = 0.2;
const MAX_RELEVANT = 100;
const MAX_POINTERS = 5;
/** The last scraps of room are not worth filling with ever older entries. */
const MAX_MISSES = 20;

/** Chooses the entries of one agent's briefing and puts them on its page. */
export class BriefingPicks {
  readonly included: BriefingEntry[] = [];
  private readonly index: MemoryIndex;
  private readonly page: BriefingPage;
  /** The section of each document that may still be added. */
  private readonly open: (Section | undefined)[];
  private readonly candidates: number[];
  private readonly seen = new Set<string>();

  constructor(index: MemoryIndex, page: BriefingPage, folder: string) {
    this.index = index;
    this.page = page;
    this.candidates = index.within(({ kind, key }) =>
      kind === 'history'
        ? agentOfKey(key) === folder
        : kind in SECTION_OF && key !== FOCUS_KEY && !key.startsWith(POLICY_INBOX),
    );
    this.open = Array<Section | undefined>(index.size);
    for (const number of this.candidates) this.open[number] = SECTION_OF[index.sourceOf(number).kind];
    for (const number of this.pinned('decisions')) this.open[number] = 'rules';
  }

  addRules(): void {
    const isDirective = (number: number): number => Number(this.index.sourceOf(number).kind === 'rule');
    const distance = (number: number): number => this.index.sourceOf(number).distance;
    const rules = this.pinned('rules').sort(
      (a, b) => distance(a) - distance(b) || isDirective(b) - isDirective(a),
    );
    for (const number of rules) this.add(number);
  }

  addCoreContext(room: number): void {
    const floor = this.page.free - room;
    for (const number of this.pinned('history')) this.add(number, this.page.free - floor);
  }

  /** One long entry may not crowd out the rest. The best of those that do not fit are named, with their ids. */
  addRelevant(task: string): void {
    const scores = scoreDocuments(this.index, queryTerms(task));
    const ranked = bestFirst(scores, (number) => this.open[number]).slice(0, MAX_RELEVANT);
    const floor = this.page.free * RECENT_SHARE;
    let pointers = 0;
    for (const [place, number] of ranked.entries()) {
      if (scores[number]! < scores[ranked[0]!]! * RELEVANT_SHARE) break;
      const room = place === 0 ? this.page.free : Math.min(this.page.free * 0.6, this.page.free - floor);
      if (this.add(number, room) || pointers === MAX_POINTERS) continue;
      const entry = this.current(number);
      const pointer =
        entry &&
        `- Not shown, ${entry.text.length} characters: ${shortened(entry.title, 160)} ${origin(entry)}`;
      if (pointer && this.page.add(this.open[number]!, pointer)) pointers++;
    }
  }

  /** Decisions and own history share the room two to one, and then either takes what the other left. */
  addRecent(): void {
    const [decisions, history] = [this.newest('decisions'), this.newest('history')];
    this.fill(decisions, (this.page.free * 2) / 3);
    this.fill(history, this.page.free);
    this.fill(decisions, this.page.free);
    this.fill(this.newest('knowledge'), this.page.free);
  }

  /** How many entries each section could still have had. */
  leftOut(): Partial<Record<Section, number>> {
    const counts: Partial<Record<Section, number>> = {};
    for (const number of this.candidates) {
      const section = this.open[number];
      if (section) counts[section] = (counts[section] ?? 0) + 1;
    }
    return counts;
  }

  private pinned(section: Section): number[] {
    return this.index.having(label.pinned).filter((number) => this.open[number] === section);
  }

  private newest(section: Section): number[] {
    return newestFirst(
      this.index,
      this.candidates.filter((number) => this.open[number] === section),
    );
  }

  private fill(numbers: number[], room: number): void {
    const floor = this.page.free - room;
    let misses = 0;
    for (const number of numbers) {
      if (!this.add(number, this.page.free - floor) && ++misses === MAX_MISSES) return;
    }
  }

  /** Gives false if the entry is wanted and too long. */
  private add(number: number, room = this.page.free): boolean {
    const section = this.open[number];
    if (!section) return true;
    if (this.index.fact(number, CHARACTERS) > room) return false;
    const entry = this.current(number);
    if (!entry) return true;
    const { id, title, text, source } = entry;
    const cited = source.team || section === 'decisions' || section === 'skills';
    const shown = text.replace(/ <!-- id: [0-9a-f-]+ -->$|\n\*\*ID:\*\* [0-9a-f-]+$/, '');
    if (!this.page.add(section, cited ? `${shown}\n${origin(entry)}` : shown)) return false;
    this.seen.add(id);
    this.open[number] = undefined;
    this.included.push({ section, id, key: source.key, title, source: source.team });
    return true;
  }

  /** The entry, unless it no longer holds or is on the page already. */
  private current(number: number): Found | undefined {
    const entry = this.index.read(number);
    if (!entry.superseded && !this.seen.has(entry.id) && !this.index.isOverridden(entry)) return entry;
    this.open[number] = undefined;
    return undefined;
  }
}

function origin({ id, source: { key, team } }: Found): string {
  return `(${team ? `inherited from ${team}: ` : ''}${key}, id ${shortId(id)})`;
}

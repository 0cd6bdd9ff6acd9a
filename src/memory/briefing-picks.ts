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
/** The most that a section's best match may take out of turn. */
const LEADER_SHARE = 0.2;
const MAX_RELEVANT = 100;
const MAX_POINTERS = 5;
/** The last scraps of room are not worth filling with ever older entries. */
const MAX_MISSES = 5;
/** The newest decisions and history items are named if they are not shown. */
const RECENT_POINTERS = 2;
const RECENT_POINTERS_ROOM = 700;

/** Chooses the entries of one agent's briefing and puts them on its page. */
export class BriefingPicks {
  readonly included: BriefingEntry[] = [];
  private readonly index: MemoryIndex;
  private readonly page: BriefingPage;
  /** The section of each document that may still be added. */
  private readonly open: (Section | undefined)[];
  private readonly candidates: number[];
  private readonly seen = new Set<string>();
  private readonly named = new Set<number>();
  /** Whether entries are now chosen for their age alone. */
  private fillsUp = false;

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
    const floor = this.page.free * RECENT_SHARE;
    const relevant: number[] = [];
    for (const number of bestFirst(scores, (candidate) => this.open[candidate])) {
      const isWeak = scores[number]! < scores[relevant[0] ?? number]! * RELEVANT_SHARE;
      if (isWeak || relevant.length === MAX_RELEVANT) break;
      relevant.push(number);
    }
    // Decisions outnumber the rest, so each section's best match goes before the second of any.
    const leaders = new Map(relevant.toReversed().map((number) => [this.open[number], number]));
    for (const number of relevant.filter((number) => leaders.get(this.open[number]) === number))
      this.add(number, number === relevant[0] ? this.page.free : this.page.free * LEADER_SHARE);
    let pointers = 0;
    for (const number of relevant) {
      const room = Math.min(this.page.free * 0.6, this.page.free - floor);
      if (!this.add(number, room) && pointers < MAX_POINTERS && this.name(number)) pointers++;
    }
  }

  /** Decisions and own history share the room two to one, and then either takes what the other left. */
  addRecent(): void {
    this.fillsUp = true;
    const [decisions, history] = [this.newest('decisions'), this.newest('history')];
    const reserve = Math.min(RECENT_POINTERS_ROOM, this.page.free / 4);
    this.fill(decisions, ((this.page.free - reserve) * 2) / 3);
    this.fill(history, this.page.free - reserve);
    this.fill(decisions, this.page.free - reserve);
    for (let place = 0; place < RECENT_POINTERS; place++)
      for (const number of [decisions[place], history[place]]) if (number !== undefined) this.name(number);
    for (const numbers of [decisions, history, this.newest('knowledge')]) this.fill(numbers, this.page.free);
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
    if (this.named.has(number) || this.index.fact(number, CHARACTERS) > room) return false;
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

  /** Gives the title and id of an entry that is not shown, or the entry itself if that is hardly longer. */
  private name(number: number): boolean {
    const section = this.open[number];
    const entry = section && !this.named.has(number) && this.current(number);
    if (!entry) return false;
    const line = `- ${shortened(entry.title, 160)} ${origin(entry)}, ${entry.text.length} characters`;
    if (entry.text.length <= 2 * line.length) return this.add(number);
    if (!this.page.addPointer(section, line)) return false;
    this.named.add(number);
    return true;
  }

  /** The entry, unless it says nothing, no longer holds or is on the page already. */
  private current(number: number): Found | undefined {
    const entry = this.index.read(number);
    const isEmpty = this.fillsUp && saysNothing(entry);
    if (!isEmpty && !entry.superseded && !this.seen.has(entry.id) && !this.index.isOverridden(entry))
      return entry;
    this.open[number] = undefined;
    return undefined;
  }
}

function origin({ id, source: { key, team } }: Found): string {
  return `(${team ? `inherited from ${team}: ` : ''}${key}, id ${shortId(id)})`;
}

const ABOUT_THE_FILE = /^\W{0,4}(?:last updated\b|see \S{0,40}archive|reusable patterns and heuristics)/i;

/** An undated heading with nothing under it, or what a file says about itself. */
function saysNothing({ text, date }: Found): boolean {
  return (!date && /^#+ .*$/.test(text)) || (text.length < 200 && ABOUT_THE_FILE.test(text));
}

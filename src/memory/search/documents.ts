import { entryIdentity } from '../../merge/entries.ts';
import { isBlank } from '../../merge/lines.ts';
import { findSections, frontMatterLength } from '../../merge/sections.ts';
import { findDay } from '../dates.ts';
import { isStanding, saysSuperseded, supersededIds } from '../decision-status.ts';
import { fieldReader, shortened } from '../entry-text.ts';
import { frontMatterField } from '../front-matter.ts';
import { inboxHeading } from '../inbox.ts';
import { authorOf, idOf, memoryEntries, type MemoryEntry } from '../memory-entries.ts';
import { agentOfKey, isCoreContext, isHistoryKey, isInboxKey, isLogKind } from '../memory-kinds.ts';
import { describeSkill } from '../skills.ts';
import type { Source } from './sources.ts';

/** One thing that search can find. */
export interface Document {
  id: string;
  title: string;
  text: string;
  author?: string;
  date?: string;
  orderDate: string;
  /** A permanent rule, or the core context in an agent's history: a briefing has it whatever the task. */
  pinned: boolean;
  /** It says so itself. Other entries can supersede it too. */
  superseded: boolean;
  supersedes: string[];
}

/** A log or note up to this size is about one thing, and is found as a whole. */
const WHOLE_FILE_LENGTH = 6000;
/** Files whose bullets are separate matters, however few they are. */
const LISTS = /(?:decisions|directives|history|context|wisdom)\.md$|archive/i;
const agentRouted = /^\| *\*\*Agent routed\*\* *\|([^|(]*)/im;
const loggedAgent = fieldReader('agents?|participants');

export function documentsOf({ key, kind }: Pick<Source, 'key' | 'kind'>, text: string): Document[] {
  if (isBlank(text)) return [];
  const fileDate = findDay(key) ?? findDay(frontMatterField(text, 'created') ?? '');
  const decides = kind === 'decision' || kind === 'rule';
  const active = kind === 'decision' && (isInboxKey(key) || !key.includes('archive'));
  const owner = kind === 'history' ? agentOfKey(key) : undefined;
  const fileAuthor = decides ? undefined : authorOfFile(key, text);
  return entriesOf({ key, kind }, text)
    .filter((entry) => entry.form !== 'frame' && !(decides && isIntroduction(entry, kind)))
    .map((entry) => ({
      id: idOf(entry.text),
      title: entry.title,
      text: frontMatterLength(entry.text) > 0 ? entry.text.trimEnd() : entryIdentity(entry.text),
      author: owner ?? authorOf(entry.text) ?? fileAuthor,
      date: entry.date ?? (decides ? undefined : fileDate),
      orderDate: entry.orderDate || fileDate || '',
      pinned:
        kind === 'rule' ||
        (active && isStanding(entry)) ||
        (isHistoryKey(key) && isCoreContext((entry.group ?? entry).title)),
      superseded: decides && saysSuperseded(entry),
      supersedes: decides ? supersededIds(entry) : [],
    }));
}

function entriesOf({ key, kind }: Pick<Source, 'key' | 'kind'>, text: string): MemoryEntry[] {
  const whole = (title: string): MemoryEntry[] => [
    { text, form: 'record', title: shortened(title, 300), orderDate: '' },
  ];
  if (kind === 'skill') return whole(`${/([^/]+)(?:\/SKILL)?\.md$/i.exec(key)![1]}: ${describeSkill(text)}`);
  if (isInboxKey(key)) return memoryEntries(`# Decisions\n\n${inboxHeading(key, text)}${text}`);
  const isShort = text.length <= WHOLE_FILE_LENGTH;
  const oneTopic = /^memory\/|\.json$/i.test(key) || (isShort && isLogKind(kind));
  const entries = oneTopic ? undefined : memoryEntries(text);
  if (entries && (!isShort || LISTS.test(key) || entries.some(({ form }) => form === 'record')))
    return entries;
  return whole(
    frontMatterField(text, 'title') ?? findSections(text).find(({ quoted }) => !quoted)?.title ?? key,
  );
}

/** What a template says about the file, such as "No decisions recorded yet", is not a decision. */
function isIntroduction({ form, text }: MemoryEntry, kind: Source['kind']): boolean {
  return kind === 'decision' && form === 'item' && /^(?:>|\W{0,2}no decisions)/i.test(text);
}

function authorOfFile(key: string, text: string): string | undefined {
  const named = agentRouted.exec(text)?.[1] ?? frontMatterField(text, 'author') ?? loggedAgent(text);
  return named?.trim().slice(0, 200) ?? agentOfKey(key);
}

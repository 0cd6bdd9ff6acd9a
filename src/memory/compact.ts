import { entryIdentity, splitEntries } from '../merge/entries.ts';
import { fencedLines } from '../merge/fences.ts';
import { namesGroup, namesPart } from '../merge/headings.ts';
import { splitLines } from '../merge/lines.ts';
import { archiveKeyOf } from '../merge/merge-archived.ts';
import { compareText, plainText, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { unclearDateWarning } from './dates.ts';
import { isStanding, maySupersede, saysSuperseded, supersededIds } from './decision-status.ts';
import { joinEntries, storedEntries, type StoredEntry } from './entry-bytes.ts';
import { withEntry } from './entry-text.ts';
import { idOf, memoryEntries, standsAlone, type MemoryEntry } from './memory-entries.ts';
import { DECISIONS, DIRECTIVES, isCoreContext } from './memory-kinds.ts';

export interface Move {
  from: string;
  to: string;
  entries: number;
  /** Whether `to` is a new file. */
  created: boolean;
}

/** What leaves first. Within a rank, the oldest does. */
const [SPENT, ORDINARY, CONTEXT, RULE, FRAME] = [0, 1, 2, 3, 4];

/** Moves entries out of `key`, byte for byte, until it is within `budget` bytes. The choice depends on content alone. */
export async function planCompaction(draft: Draft, key: string, budget: number): Promise<Move[]> {
  const content = await draft.state.read(key);
  if (!content || (content.length <= budget && key !== DECISIONS)) return [];
  const archiveKey = archiveKeyOf(key);
  const archive = plainText(await draft.state.read(archiveKey));
  const { bom, entries } = storedEntries(key, content);
  const archived = key === DECISIONS ? archivedIfRelevant(archive, entries) : [];
  const inArchive = new Set(
    archived.filter(({ form }) => form === 'record').map(({ text }) => entryIdentity(text)),
  );
  // One clone may have folded an entry in while another archived it, and then it is in both files.
  const isCopy = ({ form, text }: MemoryEntry): boolean =>
    form === 'record' && inArchive.has(entryIdentity(text));

  const rankOf = ranker(key, entries, archived, budget);
  const leaving = new Map<StoredEntry, string | undefined>(
    entries.filter(isCopy).map((entry) => [entry, undefined]),
  );
  let size = [...leaving.keys()].reduce((rest, { bytes }) => rest - bytes.length, content.length);
  const queue = entries
    .filter((entry) => !leaving.has(entry))
    .map((entry, position) => ({ entry, position, rank: rankOf(entry) }))
    .sort(
      (a, b) =>
        a.rank - b.rank ||
        (a.rank === FRAME ? b.position - a.position : compareText(a.entry.orderDate, b.entry.orderDate)),
    );
  for (const { entry, rank } of queue) {
    if (size <= budget) break;
    leaving.set(entry, rank === RULE ? DIRECTIVES : archiveKey);
    size -= entry.bytes.length;
  }
  if (leaving.size === 0) return [];
  const warning = unclearDateWarning(key, entries);
  if (warning) draft.workspace.caller.warn(warning);

  draft.state.write(
    key,
    joinEntries(
      bom,
      entries.filter((entry) => !leaving.has(entry)),
    ),
  );
  const moves: Move[] = [];
  for (const to of [archiveKey, DIRECTIVES]) {
    const count = [...leaving.values()].filter((target) => (target ?? archiveKey) === to).length;
    const moved = entries.filter((entry) => leaving.get(entry) === to);
    const before = await draft.state.read(to);
    const closer = Buffer.from(to === archiveKey ? missingFence(archive) : '');
    const title =
      to === DIRECTIVES ? 'Directives' : key === DECISIONS ? 'Decisions Archive' : 'History Archive';
    if (moved.length > 0)
      draft.state.write(
        to,
        withEntry(before, Buffer.concat([closer, withGroupHeadings(moved, entries)]), title),
      );
    if (count > 0) moves.push({ from: key, to, entries: count, created: !before });
  }
  return moves;
}

/** An archive is many times the active file, and matters only if it may repeat or supersede one of its entries. */
function archivedIfRelevant(archive: string, entries: MemoryEntry[]): MemoryEntry[] {
  const mayRepeat = ({ form, text }: MemoryEntry): boolean => {
    const opening = form === 'record' && entryIdentity(text).split('\n', 1)[0]!.trim();
    return opening !== false && (opening.startsWith('#') ? headings.has(opening) : archive.includes(opening));
  };
  const headings = new Set(archive.match(/^[ \ufeff]*#[^\n]*/gm)?.map((line) => line.trim()));
  return maySupersede(archive) || entries.some(mayRepeat) ? memoryEntries(archive) : [];
}

function ranker(
  key: string,
  entries: MemoryEntry[],
  archived: MemoryEntry[],
  budget: number,
): (entry: StoredEntry) => number {
  const decides = key === DECISIONS;
  const replaced = new Set(decides ? [...entries, ...archived].flatMap(supersededIds) : []);
  return (entry) => {
    if (entry.form === 'frame') return FRAME;
    if (decides && (saysSuperseded(entry) || (replaced.size > 0 && replaced.has(idOf(entry.text)))))
      return SPENT;
    if (decides && isStanding(entry)) return RULE;
    // It has to go in any case, and need not push all the older ones out first.
    if (entry.bytes.length > budget) return SPENT;
    const introduces = decides && entry.group === entries[0] && entry === entries[1];
    return introduces || isCoreContext((entry.group ?? entry).title) ? CONTEXT : ORDINARY;
  };
}

/** Bullets and undated entries get a group heading, lest they read as the end of whichever entry now comes before. */
function withGroupHeadings(moved: StoredEntry[], all: StoredEntry[]): Buffer {
  const neighbours = new Map(all.map((entry, index) => [entry, all[index - 1]]));
  const parts = moved.flatMap((entry, index) => {
    const [{ form, group, text, bytes }, previous] = [entry, moved[index - 1]];
    const staysInPlace =
      previous && (previous === neighbours.get(entry) || (group && previous.group === group));
    if (staysInPlace || form === 'frame' || (form === 'record' && standsAlone(text))) return [bytes];
    const title = group && isClearlyGroup(group.title) ? group.title : 'Archived Entries';
    const isUntitled = form === 'record' && !text.startsWith('#');
    const line = isUntitled ? `# Decision: ${entry.title.replace(/^decision: /i, '')}` : `## ${title}`;
    const heading = `${previous && !previous.text.endsWith('\n\n') ? '\n' : ''}${line}\n\n`;
    return [Buffer.from(withNewlinesOf(bytes.toString('latin1'), heading)), bytes];
  });
  return Buffer.concat(parts);
}

/** Below a decision, `## Decisions` would read as one of its sections. */
function isClearlyGroup(title: string): boolean {
  return namesGroup({ level: 2, title }) && !namesPart({ level: 2, title });
}

/** What closes a code fence that the last entry leaves open. Otherwise it would pair with one in the entries added below. */
function missingFence(archive: string): string {
  const opener = unclosedFence(archive) && unclosedFence(splitEntries(archive).at(-1)!.text);
  return opener ? `${/^(?:`+|~+)/.exec(opener)![0]}\n\n` : '';
}

function unclosedFence(text: string): string | undefined {
  if (!/```|~~~/.test(text)) return undefined;
  const lines = splitLines(text);
  const fenced = fencedLines(lines);
  return lines.find((line, index) => !fenced[index] && /^(?:`{3,}[^`]*$|~{3})/.test(line));
}

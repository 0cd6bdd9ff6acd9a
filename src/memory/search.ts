import * as z from 'zod/mini';
import { UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { slugify } from '../text.ts';
import { dayOf, requireMoment, unclearDateWarning } from './dates.ts';
import { findAgentFolder } from './find-agent.ts';
import { shortId } from './memory-entries.ts';
import type { MemoryKind } from './memory-kinds.ts';
import type { Found, MemoryIndex } from './search/memory-index.ts';
import { withIndex } from './search/open-index.ts';
import { bestFirst, scoreDocuments } from './search/rank.ts';
import { DAY, dayNumber, label } from './search/segment.ts';
import { snippetFinder } from './search/snippet.ts';
import { queryTerms } from './search/terms.ts';

export interface SearchHit {
  id: string;
  key: string;
  kind: MemoryKind;
  title: string;
  snippet: string;
  author?: string;
  date?: string;
  /** The team that it is inherited from. */
  source?: string;
  /** A permanent rule. */
  standing: boolean;
  superseded: boolean;
  /** The whole entry, if it was asked for by id or with `full`. */
  text?: string;
}

export const MAX_QUERY_LENGTH = 20_000;

const input = z.object({
  query: z
    .string()
    .check(z.maxLength(MAX_QUERY_LENGTH), z.describe("Words to look for, or an entry's id to get it whole")),
  agent: z.optional(z.string().check(z.describe('Only entries by this agent'))),
  since: z.optional(
    z.string().check(z.describe('Only entries from this day on, such as 2031-04-05 or "7 days ago"')),
  ),
  limit: z._default(z.int().check(z.gte(1), z.lte(1000)), 10),
  full: z.optional(z.boolean().check(z.describe('Give whole entries'))),
});

export const search = defineOperation(
  input,
  async (workspace, { query, agent, since, limit, full }): Promise<SearchHit[]> => {
    const terms = queryTerms(query);
    if (terms.length === 0)
      throw new UsageError('The query has no word in it. Give one or more words to look for.');
    const firstDay = since === undefined ? 0 : dayNumber(dayOf(requireMoment(since)));
    const snapshot = await workspace.state.snapshot();
    const files = await snapshot.files();
    const names =
      agent === undefined ? undefined : [agent, (await findAgentFolder(snapshot, files, agent)) ?? agent];
    const snippetOf = snippetFinder(terms);
    const id = query.trim().toLowerCase();

    return withIndex(workspace, { snapshot, files }, (index) => {
      const named = /^[0-9a-f]{8}[0-9a-f-]*$/.test(id) ? index.withId(id) : [];
      if (named.length > 0)
        return distinct(index, named, limit).map((found) => toHit(found, snippetOf, true));
      const candidates = names && new Set(names.flatMap((name) => byAuthor(index, name)));
      const isWanted = (number: number): boolean =>
        index.fact(number, DAY) >= firstDay && (!candidates || candidates.has(number));
      const scores = scoreDocuments(index, terms);
      if (since !== undefined) {
        const best = distinct(
          index,
          readEach(
            index,
            bestFirst(scores, () => true),
          ),
          limit,
        );
        const warning = best.map((found) => unclearDateWarning(found.source.key, [found])).find(Boolean);
        if (warning) workspace.caller.warn(warning);
      }
      const ranked = bestFirst(scores, isWanted);
      return distinct(index, readEach(index, ranked), limit).map((found) => toHit(found, snippetOf, full));
    });
  },
);

function byAuthor(index: MemoryIndex, name: string): number[] {
  const [first, ...others] = slugify(name)
    .split('-')
    .map((word) => new Set(index.having(label.author(word))));
  return [...first!].filter((number) => others.every((numbers) => numbers.has(number)));
}

function* readEach(index: MemoryIndex, numbers: Iterable<number>): Iterable<Found> {
  for (const number of numbers) yield index.read(number);
}

/** The first `limit` entries, each once, though a copy may be in an archive or another team. */
function distinct(index: MemoryIndex, entries: Iterable<Found>, limit: number): Found[] {
  const chosen = new Map<string, Found>();
  for (const entry of entries) {
    if (!chosen.has(entry.id) && !index.isOverridden(entry)) chosen.set(entry.id, entry);
    if (chosen.size === limit) break;
  }
  return [...chosen.values()];
}

function toHit(found: Found, snippetOf: (text: string) => string, full = false): SearchHit {
  const { id, title, text, author, date, superseded } = found;
  const { key, kind, team } = found.source;
  return {
    id,
    key,
    kind,
    title,
    snippet: snippetOf(text),
    author,
    date,
    source: team,
    standing: found.pinned && kind !== 'history',
    superseded,
    ...(full && { text }),
  };
}

export function formatHits(hits: SearchHit[]): string {
  const format = ({ id, key, title, snippet, source, superseded, text }: SearchHit): string => {
    const place = [
      key,
      `id ${shortId(id)}`,
      source && `inherited from ${source}`,
      superseded && 'superseded',
    ];
    return `${title}\n  ${place.filter(Boolean).join(', ')}\n${text ? `\n${text}` : `  ${snippet}`}`.trimEnd();
  };
  return hits.map(format).join('\n\n') || 'Nothing matches.';
}

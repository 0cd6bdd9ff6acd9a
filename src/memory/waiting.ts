import { randomUUID } from 'node:crypto';
import type { Snapshot } from '../backends/snapshot.ts';
import { MissingError } from '../errors.ts';
import { compareText, oneLine, plainText } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { ageOf } from './dates.ts';
import { formatFrontMatter, frontMatterField, splitFrontMatter } from './front-matter.ts';

/** Work that cannot go on until a person acts. One key each, so clones never conflict over them. */
export interface Waiting {
  id: string;
  /** What is needed. */
  title: string;
  /** The person who is waited for. */
  human: string;
  /** Who asked. */
  by?: string;
  /** An ISO time. */
  since: string;
  details?: string;
}

/** Oldest first. */
export async function readWaiting(snapshot: Snapshot): Promise<Waiting[]> {
  const keys = (await snapshot.files('waiting')).map(({ key }) => key).filter((key) => key.endsWith('.md'));
  const items = await Promise.all(
    keys.map(async (key): Promise<Waiting> => {
      const text = plainText(await snapshot.read(key));
      const body = splitFrontMatter(text).body.trim();
      const [heading = ''] = body.split('\n', 1);
      return {
        id: key.slice('waiting/'.length, -'.md'.length),
        title: heading.replace(/^#+ /, ''),
        human: frontMatterField(text, 'human') ?? 'a person',
        by: frontMatterField(text, 'by'),
        since: frontMatterField(text, 'since') ?? '',
        details: body.slice(heading.length).trim() || undefined,
      };
    }),
  );
  return items.sort((a, b) => compareText(a.since, b.since));
}

/** Asking the same person for the same thing again gives the first request, which keeps its age. */
export async function planWaiting(draft: Draft, request: Omit<Waiting, 'id' | 'since'>): Promise<Waiting> {
  const [title, human, by] = [
    oneLine(request.title),
    oneLine(request.human),
    request.by && oneLine(request.by),
  ];
  const details = request.details?.trim() || undefined;
  const known = (await readWaiting(draft.state)).find(
    (item) =>
      item.title === title && item.details === details && item.human.toLowerCase() === human.toLowerCase(),
  );
  if (known) return known;
  const [id, since] = [randomUUID().slice(0, 8), new Date().toISOString()];
  const text = `${formatFrontMatter({ human, by, since })}\n# ${title}\n${details ? `\n${details}\n` : ''}`;
  draft.state.write(`waiting/${id}.md`, text);
  return { id, title, human, by, since, details };
}

export async function planClearWaiting(draft: Draft, id: string): Promise<Waiting> {
  const item = (await readWaiting(draft.state)).find((candidate) => candidate.id === id.trim());
  if (!item) throw new MissingError(`No waiting work has the id "${id}". Run "squad handoff list".`);
  draft.state.delete(`waiting/${item.id}.md`);
  return item;
}

export function describeWaiting({ id, title, human, since }: Waiting): string {
  return `Waiting for ${human} for ${ageOf(since)}: ${title} (${id})`;
}

import { hash, randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { Snapshot } from '../../backends/snapshot.ts';
import { UsageError } from '../../errors.ts';
import { formatJson, parseJson, slugify } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';

const eventSchema = z.object({
  /** Events of a kind that this version does not know are passed over. */
  type: z.string(),
  task: z.string(),
  at: z.string(),
  member: z.optional(z.string()),
  by: z.optional(z.string()),
  reason: z.optional(z.string()),
  ceremony: z.optional(z.string()),
  /** The ids of the earlier events that this one answers. */
  settles: z.optional(z.array(z.string())),
});

type EventFields = Omit<z.infer<typeof eventSchema>, 'type'>;
type EventType = 'reject' | 'approve' | 'override' | 'assign' | 'submit' | 'rename' | 'held' | 'skip';

/**
 * One thing that happened to a task. Each is a file of its own that is never changed, and names the events
 * that it settles. So clones merge without conflict, and no clock decides whether an approval covers a rejection.
 */
export type TaskEvent = EventFields & { id: string; type: EventType };

const MAX_FOLDER_LENGTH = 60;

/** `42`, `#42`, `issue #42` and `PR 42` are one task: GitHub numbers issues and pull requests together. */
export function taskFolder(task: string): string {
  const slug = slugify(task).replace(/^(?:issue|pr|pull-request)-?(?=\d+$)/, '');
  if (!slug) throw new UsageError(`"${task}" cannot name a task. Use an issue number or a few words.`);
  if (slug.length <= MAX_FOLDER_LENGTH) return `lockouts/task-${slug}`;
  const digest = hash('sha256', slug).slice(0, 12);
  return `lockouts/task-${[...slug].slice(0, MAX_FOLDER_LENGTH / 2).join('')}-${digest}`;
}

/** The events of one task or of all, oldest first within each. */
export async function readEvents(snapshot: Snapshot, task?: string): Promise<TaskEvent[]> {
  const files = await snapshot.files(task === undefined ? 'lockouts' : taskFolder(task));
  return Promise.all(
    files
      .filter(({ key }) => /^lockouts\/task-[^/]+\/[^/]+\.json$/.test(key))
      .map(async ({ key }) => ({
        ...(parseJson(key, (await snapshot.readKey(key))!, eventSchema) as TaskEvent),
        id: key.slice(key.lastIndexOf('/') + 1, -'.json'.length),
      })),
  );
}

export function planEvent(draft: Draft, event: Omit<TaskEvent, 'id' | 'at'>): void {
  const at = new Date().toISOString();
  const id = `${at.replace(/[:.]/g, '-')}-${event.type}-${randomUUID().slice(0, 8)}`;
  draft.state.write(`${taskFolder(event.task)}/${id}.json`, formatJson({ ...event, at }));
}

/** The ids that events of these types have settled. */
export function settledBy(events: readonly TaskEvent[], ...types: EventType[]): Set<string> {
  return new Set(events.filter(({ type }) => types.includes(type)).flatMap(({ settles }) => settles ?? []));
}

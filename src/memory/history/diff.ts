import * as z from 'zod/mini';
import { parseFolder } from '../../backends/key.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import { defineOperation } from '../../operation.ts';
import { changesBetween, type EntryChange } from './entry-changes.ts';
import { snapshotAt, snapshotAtPoint, timelineOf, type Timeline } from './timeline.ts';

const input = z.object({
  from: z.optional(
    z.string().check(z.describe('A revision or a date; by default just before the latest change')),
  ),
  to: z.optional(z.string().check(z.describe('A revision or a date; by default now'))),
  key: z.optional(z.string().check(z.describe('A file or folder; by default all memory'))),
});

export const diff = defineOperation(
  input,
  async (workspace, { from, to = 'now', key }): Promise<EntryChange[]> => {
    const scope = parseFolder(key ?? '') || undefined;
    const timeline = await timelineOf(workspace, scope);
    const before = await (from === undefined ? beforeLatest(timeline) : snapshotAtPoint(timeline, from));
    return changesBetween(before, await snapshotAtPoint(timeline, to), scope);
  },
);

/** On the code branch the latest change is the uncommitted one. On the state ref every change is a commit. */
async function beforeLatest(timeline: Timeline): Promise<Snapshot> {
  const { git, tip, folders } = timeline;
  return snapshotAt(timeline, folders ? tip : await git.resolve(`${tip}~1`));
}

import * as z from 'zod/mini';
import { agentOfCommit } from '../../backends/commit-message.ts';
import { parseFolder, type Key } from '../../backends/key.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import { readCommit } from '../../git/commit.ts';
import { diffTrees } from '../../git/diff-trees.ts';
import type { ObjectId } from '../../git/repository.ts';
import { defineOperation } from '../../operation.ts';
import { plainText, slugify } from '../../text.ts';
import { dayOf, requireMoment } from '../dates.ts';
import { changesBetween, changesInKeys, type EntryChange } from './entry-changes.ts';
import { codeTimeline, snapshotAt, timelineOf, type Timeline } from './timeline.ts';

export interface LogEntry {
  /** The commit. Undefined for what is not committed yet. */
  id?: string;
  /** An ISO time. */
  time?: string;
  /** Git's author. */
  author?: string;
  /** The agent that the commit names. */
  agent?: string;
  message: string;
  changes: EntryChange[];
}

const input = z.object({
  key: z.optional(
    z.string().check(z.describe('A file or folder, such as decisions.md; by default all memory')),
  ),
  agent: z.optional(z.string().check(z.describe('Only changes by this agent or person'))),
  since: z.optional(z.string().check(z.describe('Only changes from this day on'))),
  limit: z._default(z.int().check(z.gte(1)), 20),
});

/** Newest first. A merge is not listed: its changes appear under the commits that made them. */
export const log = defineOperation(
  input,
  async (workspace, { key, agent, since, limit }): Promise<LogEntry[]> => {
    const scope = parseFolder(key ?? '') || undefined;
    const firstDay = since === undefined ? undefined : dayOf(requireMoment(since));
    const timeline = await timelineOf(workspace, scope);
    const entries: LogEntry[] = [];
    for await (const entry of newestFirst(timeline, scope, firstDay, limit)) {
      if (entry.changes.length > 0 && (agent === undefined || isBy(entry, agent))) entries.push(entry);
      if (entries.length === limit) break;
    }
    return entries;
  },
);

function isBy({ agent, author, changes }: LogEntry, name: string): boolean {
  const names = [
    agent,
    author,
    ...changes.map((change) => (change.type === 'moved' ? undefined : change.author)),
  ];
  return names.some((known) => known && `-${slugify(known)}-`.includes(`-${slugify(name)}-`));
}

async function* newestFirst(
  timeline: Timeline,
  scope: Key | undefined,
  firstDay: string | undefined,
  limit: number,
): AsyncIterable<LogEntry> {
  const { tip, folders, now } = timeline;
  if (folders)
    yield {
      message: 'Not committed yet',
      changes: await changesBetween(await snapshotAt(timeline, tip), now, scope),
    };
  for await (const id of commitsOf(timeline, scope, firstDay, limit))
    yield await describeCommit(timeline, id, scope);
  if (folders) return;
  // Before the team moved to this backend, its memory was on the code branch.
  const code = await codeTimeline(timeline);
  for await (const id of commitsOf(code, scope, firstDay, limit))
    if (!(await hasMoved(await snapshotAt(code, id)))) yield await describeCommit(code, id, scope);
}

/** Whether a commit's config says that memory has left the work tree. The move itself only looks like a deletion. */
async function hasMoved(team: Snapshot): Promise<boolean> {
  const config = plainText(await team.read('config.json'));
  return config.includes('"stateGeneration"') && !/"stateBackend"\s*:\s*"(?:local|worktree)"/.test(config);
}

async function* commitsOf(
  { git, tip, folders }: Timeline,
  scope: Key | undefined,
  firstDay: string | undefined,
  limit: number,
): AsyncIterable<ObjectId> {
  if (!tip) return;
  const paths = folders?.map((folder) => (scope ? `${folder}/${scope}` : folder)) ?? (scope ? [scope] : []);
  const age = firstDay ? [`--max-age=${Date.parse(firstDay) / 1000}`] : [];
  // Some commits turn out to change nothing in scope. Pages that double keep the number of processes small.
  for (let [skip, count] = [0, Math.min(limit, 1000)]; ; [skip, count] = [skip + count, count * 2]) {
    const walk = ['--no-merges', '--full-history', `--skip=${skip}`, `--max-count=${count}`, ...age];
    const ids = (await git.run(['--literal-pathspecs', 'rev-list', ...walk, tip, '--', ...paths]))
      .split('\n')
      .filter(Boolean);
    yield* ids as ObjectId[];
    if (ids.length < count) return;
  }
}

async function describeCommit(timeline: Timeline, id: ObjectId, scope: Key | undefined): Promise<LogEntry> {
  const { git } = timeline;
  const { parents, author, date, message } = await readCommit(git, id);
  // A shallow clone lacks the parent of its oldest commit.
  const parent = parents[0] && (await git.resolve(parents[0]));
  const [before, after] = await Promise.all([snapshotAt(timeline, parent), snapshotAt(timeline, id)]);
  const keys = (await diffTrees(git, before.tree, after.tree)).map(({ path }) => path as Key);
  return {
    id,
    time: date.toISOString(),
    author: author.name,
    agent: agentOfCommit(message),
    message: message.split('\n', 1)[0]!,
    changes: await changesInKeys(before, after, keys, scope),
  };
}

import * as path from 'node:path';
import * as z from 'zod/mini';
import { readIfPresent, replaceFile } from '../files.ts';
import type { Authority } from './authority.ts';
import type { Workspace } from './workspace.ts';

const ids = z.array(z.string().check(z.regex(/^[0-9a-f]+$/)));
const recordSchema = z.object({
  generation: z.number(),
  /** By key, the version of a tracked stray that has been taken in. */
  files: z.record(z.string(), z.string()),
  /** The commits that moved memory to a git backend. */
  migrations: z.optional(ids),
  /** The latest commits whose history has been searched for memory. */
  searched: ids,
  /** By key, the versions that lost lines, as of one state commit. */
  former: z.record(z.string(), z.object({ tip: z.string(), blobs: ids })),
});

/** What earlier sweeps of this work tree found. It is a cache: without it they find the same, more slowly. */
export type StrayRecord = z.infer<typeof recordSchema>;

export function straysDir({ git, controlDir, teamPath }: Workspace): string {
  const base = git ? path.join(git.checkout.gitDir, 'squad') : controlDir;
  return path.join(base, teamPath ? `strays-${encodeURIComponent(teamPath)}` : 'strays');
}

export function readStrayRecord(workspace: Workspace, { generation }: Authority): StrayRecord {
  const empty = { generation, files: {}, searched: [], former: {} };
  const bytes = readIfPresent(path.join(straysDir(workspace), 'record.json'));
  try {
    const record = bytes && recordSchema.parse(JSON.parse(bytes.toString()));
    return record?.generation === generation ? record : empty;
  } catch {
    return empty;
  }
}

export function writeStrayRecord(workspace: Workspace, record: StrayRecord): void {
  replaceFile(path.join(straysDir(workspace), 'record.json'), JSON.stringify(record));
}

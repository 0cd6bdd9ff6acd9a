import * as fs from 'node:fs';
import * as z from 'zod/mini';
import { agentNotesPrefix, trackingRef } from '../backends/backend-name.ts';
import { slugOf } from '../backends/authority.ts';
import { MARKER_KEY } from '../backends/marker.ts';
import { forkedFrom, stateRemoteName } from '../backends/state-remotes.ts';
import type { Workspace } from '../backends/workspace.ts';
import { readIfPresent, replaceFile } from '../files.ts';
import { treeOf } from '../git/commit.ts';
import { diffTrees } from '../git/diff-trees.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { RefName } from '../git/repository.ts';
import { formatJson, parseJson } from '../text.ts';
import { holdFile, teamControlFile } from './hold.ts';
import { lastShared } from './last-shared.ts';

const lastSyncSchema = z.object({ time: z.string(), remote: z.string(), error: z.optional(z.string()) });
export type LastSync = z.infer<typeof lastSyncSchema>;

export interface SyncStatus {
  /** Where state goes. Undefined if there is no such remote. */
  remote: string | undefined;
  /** Whether the remote is known to have the state ref. */
  published: boolean;
  /** The keys with changes that only this clone has. */
  unshared: string[];
  /** The notes refs with changes that only this clone has. */
  unsharedNotes: RefName[];
  /** Hooks publish nothing until `squad sync` is run. */
  held: boolean;
  lastSync: LastSync | undefined;
}

/** What this clone knows without the network. Undefined where memory is not on a git backend. */
export async function syncStatus(workspace: Workspace): Promise<SyncStatus | undefined> {
  const { ref, backend } = await workspace.authority();
  const { git } = workspace;
  if (!ref || !git) return undefined;
  const config = await git.config();
  const remote = stateRemoteName(config);
  const upstream = forkedFrom(config, remote);
  const published = await lastShared(git, remote, ref);
  const shared = published ?? (upstream ? await lastShared(git, upstream, ref) : undefined);
  const local = (await git.resolveRef(ref)) ?? shared;
  const changes = await diffTrees(git, await treeOf(git, shared), await treeOf(git, local));
  const file = teamControlFile(workspace, 'last-sync');
  const record = readIfPresent(file);
  return {
    remote: config.remotes().includes(remote) ? remote : undefined,
    published: published !== undefined,
    unshared: changes
      .map(({ path }) => path)
      .filter((key) => key !== MARKER_KEY)
      .sort(),
    unsharedNotes:
      backend.name === 'two-layer' ? await unsharedNotes(git, remote, notesPrefixOf(workspace)) : [],
    held: fs.existsSync(holdFile(workspace)),
    lastSync: record?.length ? parseJson(file, record, lastSyncSchema) : undefined,
  };
}

export function recordSync(workspace: Workspace, remote: string, error?: string): void {
  replaceFile(
    teamControlFile(workspace, 'last-sync'),
    formatJson({ time: new Date().toISOString(), remote, error }),
  );
}

export function notesPrefixOf(workspace: Workspace): RefName {
  return agentNotesPrefix(slugOf(workspace));
}

async function unsharedNotes(git: GitRepository, remote: string, prefix: RefName): Promise<RefName[]> {
  const tips = await git.listRefs(prefix, trackingRef(remote, prefix));
  return [...tips.keys()].filter(
    (ref) => ref.startsWith(prefix) && tips.get(ref) !== tips.get(trackingRef(remote, ref)),
  );
}

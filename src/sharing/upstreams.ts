import * as fs from 'node:fs';
import * as path from 'node:path';
import * as z from 'zod/mini';
import type { Key } from '../backends/key.ts';
import { teamFolderAt } from '../backends/locate-team.ts';
import { privateIgnoreFile } from '../backends/team-state.ts';
import type { Workspace } from '../backends/workspace.ts';
import { ProcessError, RefusedError, UsageError } from '../errors.ts';
import { checkRef, publicUrl } from '../git/remote-source.ts';
import { readUpstream, unreachable } from '../memory/inherited.ts';
import { readCopy } from '../memory/sources/read-live.ts';
import {
  copyFolder,
  parseUpstreamList,
  UPSTREAM_LIST,
  type Upstream,
} from '../memory/sources/upstream-list.ts';
import { defineOperation } from '../operation.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { fetchUpstream } from './fetch-upstream.ts';
import { writeJson } from './json-file.ts';
import { findNamed, isPath, nameFor, requireNamed, storedSource } from './source.ts';
import { typedPath } from './stored-path.ts';

export interface UpstreamStatus {
  name: string;
  type: Upstream['type'];
  source: string;
  ref?: string;
  /** When this clone last took a copy. */
  synced?: string;
  /** Why it cannot be read now, and what is used instead. */
  problem?: string;
}

const NONE_YET = 'Add one with "squad upstream add SOURCE".';

/** A git source that cannot be reached is still added, with a `problem`. */
export const addUpstream = defineOperation(
  z.object({ source: z.string(), name: z.optional(z.string()), ref: z.optional(z.string()) }),
  async (workspace, { source: typed, name, ref }): Promise<UpstreamStatus> => {
    if (ref !== undefined) checkRef(ref);
    const source = storedSource(workspace, typed);
    const type = isPath(source) ? typeOfPath(workspace, typedPath(typed), ref) : 'git';
    const upstream: Upstream = {
      name: nameFor(isPath(source) ? typedPath(typed) : source, name),
      type,
      source,
      ref,
      added_at: new Date().toISOString(),
      last_synced: null,
    };
    let problem: string | undefined;
    const files = await fetchUpstream(workspace, upstream).catch((error: unknown) => {
      if (!(error instanceof ProcessError)) throw error;
      problem = `${unreachable(error, false)} Run "squad upstream sync" once it can be reached.`;
      return undefined;
    });
    return change(workspace, { message: `Add the upstream ${upstream.name}` }, async (draft) => {
      const list = parseUpstreamList(await draft.state.read(UPSTREAM_LIST));
      if (findNamed(list.upstreams, upstream.name))
        throw new RefusedError(
          `There is already an upstream "${upstream.name}". Remove it, or choose another --name.`,
        );
      if (files) upstream.last_synced = upstream.added_at;
      await writeJson(draft, UPSTREAM_LIST, { ...list, upstreams: [...list.upstreams, upstream] });
      planCopy(draft, upstream, files);
      return statusOf(upstream, { synced: upstream.last_synced ?? undefined, problem });
    });
  },
);

export const removeUpstream = defineOperation(
  z.object({ name: z.string() }),
  (workspace, { name }): Promise<UpstreamStatus> =>
    change(workspace, { message: `Remove the upstream ${name}` }, async (draft) => {
      const list = parseUpstreamList(await draft.state.read(UPSTREAM_LIST));
      const upstream = requireNamed(list.upstreams, name, 'upstream', NONE_YET);
      await writeJson(draft, UPSTREAM_LIST, {
        ...list,
        upstreams: list.upstreams.filter((other) => other !== upstream),
      });
      planCopy(draft, upstream, undefined);
      return statusOf(upstream);
    }),
);

export const listUpstreams = defineOperation(z.object({}), async (workspace): Promise<UpstreamStatus[]> => {
  const statuses: UpstreamStatus[] = [];
  for (const upstream of parseUpstreamList(await workspace.state.read(UPSTREAM_LIST)).upstreams) {
    const { problem } = await readUpstream(workspace, upstream);
    const synced = (await workspace.state.read(stampKey(upstream)))?.toString().trim();
    statuses.push(statusOf(upstream, { synced, problem }));
  }
  return statuses;
});

/** Takes a new copy of each source. One that cannot be reached keeps its last, and has a `problem`. */
export const syncUpstreams = defineOperation(
  z.object({ name: z.optional(z.string()) }),
  async (workspace, { name }): Promise<UpstreamStatus[]> => {
    const { upstreams } = parseUpstreamList(await workspace.state.read(UPSTREAM_LIST));
    const copies = new Map<Upstream, Map<string, Buffer>>();
    const chosen = name === undefined ? upstreams : [requireNamed(upstreams, name, 'upstream', NONE_YET)];
    const statuses = await Promise.all(
      chosen.map(async (upstream) => {
        try {
          copies.set(upstream, await fetchUpstream(workspace, upstream));
          return statusOf(upstream, { synced: new Date().toISOString() });
        } catch (error) {
          return statusOf(upstream, {
            problem: unreachable(error, !!(await readCopy(workspace, upstream.name))),
          });
        }
      }),
    );
    await change(workspace, { message: 'Sync upstreams' }, (draft) => {
      for (const [upstream, files] of copies) planCopy(draft, upstream, files);
    });
    return statuses;
  },
);

function typeOfPath({ dir }: Workspace, place: string, ref: string | undefined): Upstream['type'] {
  if (fs.statSync(place).isFile()) {
    if (ref === undefined) return 'export';
    throw new UsageError('--ref is for git sources, and an export has no branches. Leave it out.');
  }
  const team = teamFolderAt(place);
  if (ref !== undefined || (!team && fs.existsSync(path.join(place, 'HEAD')))) return 'git';
  if (team && fs.realpathSync.native(team) === dir)
    throw new UsageError('A team cannot inherit from itself. Name another repository.');
  return 'local';
}

/** The time is this clone's own, so a sync leaves the committed list alone. */
function stampKey({ name }: Upstream): Key {
  return `${copyFolder(name)}/synced-at` as Key;
}

/** The copy is private and never enters git, so it is written as plain files, with no screening. */
function planCopy(draft: Draft, upstream: Upstream, files: Map<string, Buffer> | undefined): void {
  const { privateDir } = draft.workspace;
  const folder = path.join(privateDir, copyFolder(upstream.name));
  for (const file of draft.files.list(folder)) draft.files.remove(path.join(folder, file));
  if (!files) return;
  for (const [key, content] of files) draft.files.write(path.join(folder, key), content);
  draft.files.write(path.join(privateDir, stampKey(upstream)), `${new Date().toISOString()}\n`);
  draft.files.write(path.join(privateDir, privateIgnoreFile(stampKey(upstream))!), '*\n');
}

function statusOf(
  { name, type, source, ref }: Upstream,
  more: Pick<UpstreamStatus, 'synced' | 'problem'> = {},
): UpstreamStatus {
  return { name, type, source: publicUrl(source), ref: ref ?? undefined, ...more };
}

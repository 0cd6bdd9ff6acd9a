import { FolderSnapshot } from '../backends/folder-snapshot.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { messageOf } from '../errors.ts';
import { readOtherTeam } from './sources/other-team.ts';
import { PartialSnapshot, SHARED_MEMORY } from './sources/partial-snapshot.ts';
import { readCopy, readLive } from './sources/read-live.ts';
import { parseUpstreamList, UPSTREAM_LIST, type Upstream } from './sources/upstream-list.ts';

const LINKED_TEAM = 'linked team';

export interface InheritedSource {
  name: string;
  /** Only what can be inherited: skills, decisions, directives, wisdom, casting policy and routing. */
  snapshot: Snapshot;
}

/**
 * The teams that this one inherits from, lowest priority first; a linked team comes last. Uses no network.
 * A source that cannot be read is a warning, and its last copy stands in.
 */
export async function inheritedSources(workspace: Workspace): Promise<InheritedSource[]> {
  const { link, dir, caller } = workspace;
  const { upstreams } = parseUpstreamList(await new FolderSnapshot(dir).read(UPSTREAM_LIST));
  const sources: InheritedSource[] = [];
  for (const upstream of upstreams) {
    const { snapshot, problem } = await readUpstream(workspace, upstream);
    if (problem) caller.warn(`Upstream "${upstream.name}": ${problem}`);
    if (snapshot) sources.push({ name: upstream.name, snapshot });
  }
  if (link.kind !== 'linked') return sources;
  try {
    sources.push({
      name: LINKED_TEAM,
      snapshot: new PartialSnapshot(await readOtherTeam(link.dir), SHARED_MEMORY),
    });
  } catch (error) {
    caller.warn(`The decisions of the linked team in ${link.dir} cannot be read. There: ${messageOf(error)}`);
  }
  return sources;
}

export async function readUpstream(
  workspace: Workspace,
  upstream: Upstream,
): Promise<{ snapshot?: Snapshot; problem?: string }> {
  if (upstream.type === 'git') {
    const snapshot = await readCopy(workspace, upstream.name);
    return snapshot ? { snapshot } : { problem: 'This clone has no copy yet. Run "squad upstream sync".' };
  }
  try {
    return { snapshot: await readLive(workspace, upstream) };
  } catch (error) {
    const snapshot = await readCopy(workspace, upstream.name);
    return { snapshot, problem: unreachable(error, snapshot !== undefined) };
  }
}

export function unreachable(error: unknown, hasCopy: boolean): string {
  return `${messageOf(error).replace(/\.?$/, '.')} ${hasCopy ? 'Its last copy is used.' : 'Nothing is inherited from it.'}`;
}

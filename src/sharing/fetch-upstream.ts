import { stateRef } from '../backends/backend-name.ts';
import { parseConfig } from '../backends/config.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { MissingError } from '../errors.ts';
import { withRemoteSource, type RemoteSource } from '../git/remote-source.ts';
import { findEntry, folderId } from '../git/tree.ts';
import { withMemory } from '../memory/sources/other-team.ts';
import { INHERITED_KEYS, PartialSnapshot } from '../memory/sources/partial-snapshot.ts';
import { readLive } from '../memory/sources/read-live.ts';
import type { Upstream } from '../memory/sources/upstream-list.ts';
import { readFolder } from './read-folder.ts';
import { gitAddress } from './source.ts';

/** Everything that an upstream offers now, by key. Only a git source uses the network. */
export async function fetchUpstream(workspace: Workspace, upstream: Upstream): Promise<Map<string, Buffer>> {
  workspace.caller.progress(`Reading ${upstream.name}`);
  if (upstream.type !== 'git') return readFolder(await readLive(workspace, upstream));
  return withRemoteSource(gitAddress(workspace, upstream.source), async (remote) =>
    readFolder(new PartialSnapshot(await teamAt(remote, upstream), INHERITED_KEYS)),
  );
}

async function teamAt({ objects, fetch }: RemoteSource, { source, ref }: Upstream): Promise<Snapshot> {
  const { tree } = await TreeSnapshot.at(objects, await fetch(ref ?? undefined));
  const folder = folderId(
    (await findEntry(objects, tree, '.squad')) ?? (await findEntry(objects, tree, '.ai-team')),
  );
  if (!folder) throw new MissingError(`${source} has no .squad folder${ref ? ` at ${ref}` : ''}.`);
  const definition = new TreeSnapshot(objects, folder);
  const config = parseConfig(`config.json of ${source}`, await definition.read('config.json'));
  if (config.stateBackend === 'local') return definition;
  // Upstream Squad's `git-notes` is its two-layer backend. Only a config of ours has a generation.
  const backend = config.stateGeneration === undefined ? 'orphan' : config.stateBackend;
  const state = await fetch(stateRef(backend, config.stateSlug)).catch((error: unknown) => {
    if (!(error instanceof MissingError)) throw error;
    throw new MissingError(`${source} has not published its memory. Ask that team to run "squad sync".`);
  });
  const memory = await TreeSnapshot.at(objects, state);
  await memory.marker();
  return withMemory(definition, memory);
}

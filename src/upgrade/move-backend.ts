import { hash } from 'node:crypto';
import { formatInUse, inUseFile, slugOf } from '../backends/authority.ts';
import { agentNotesPrefix, parseBackendName, type BackendName } from '../backends/backend-name.ts';
import type { Key } from '../backends/key.ts';
import { UsageError } from '../errors.ts';
import type { RefName } from '../git/repository.ts';
import { planHooks } from '../hooks/plan-hooks.ts';
import { planSyncHold } from '../sync/hold.ts';
import { migratedFile } from '../sync/publication.ts';
import { plural } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { knownRemoteCopy, markerOf, markHandOver, mergeInto } from '../transaction/hand-over.ts';
import { openHome, readMemory, refOf } from '../transaction/memory-home.ts';
import type { Home } from '../transaction/plan.ts';
import { refuseDuringGitOperation } from '../transaction/plan-commit.ts';
import { checkMovable } from './check-movable.ts';
import { planGitRules } from './git-rules.ts';
import { planStateTakeover } from './take-over-state.ts';

export interface BackendMove {
  from: BackendName;
  to: BackendName;
  /** False where memory was in place already. */
  moved: boolean;
  keys: number;
  /** The state refs that teammates need. */
  refs: RefName[];
}

/** Copies memory to `backend` and switches to it. It is a plan's last step. A target that holds state is merged into. */
export async function planBackendMove(
  draft: Draft,
  backend: BackendName,
  { allowSecret = false }: { allowSecret?: boolean } = {},
): Promise<BackendMove> {
  const { workspace, authority } = draft;
  const current = parseBackendName(authority.backend.name);
  if (!current || workspace.customBackend)
    throw new UsageError('A team on a custom backend cannot be upgraded or moved through it.');
  if (backend !== 'local') workspace.requireGit(`The ${backend} backend`);
  await planStateTakeover(draft);
  await planGitRules(draft, backend);

  const slug = slugForMove(draft, current);
  const from: Home = { backend: current, slug, shareLogs: authority.shareLogs };
  const to: Home = { backend, slug, shareLogs: draft.config().shareLogs === true };
  const isOurs = !authority.ref || (await markerOf(draft, authority.ref));
  const moved = current !== backend || !isOurs;
  if (moved) refuseDuringGitOperation(draft);
  const keys = moved ? await move(draft, from, to, allowSecret) : 0;
  // The config of an older commit, or one edited by hand, catches up with the marker.
  if (!moved && authority.ref)
    draft.updateConfig({ stateBackend: backend, stateGeneration: authority.generation, stateSlug: slug });
  await planHooks(draft, backend);
  return {
    from: current,
    to: backend,
    moved,
    keys,
    refs: [...new Set([refOf(to), refOf(from)])].filter((ref) => ref !== undefined),
  };
}

async function move(draft: Draft, from: Home, to: Home, allowSecret: boolean): Promise<number> {
  const { workspace, authority } = draft;
  const [source, target] = [refOf(from), refOf(to)];
  if (target && !(await draft.ref(target))) await draft.setRef(target, await knownRemoteCopy(draft, target));
  const targetMarker = await markerOf(draft, target);
  const workTree = await openHome(draft, undefined);
  // Upstream's git backends leave most memory in the work tree.
  const filesAreMemory = !source || !(await markerOf(draft, source));
  const files = filesAreMemory ? await readMemory(workTree.snapshot, to.shareLogs) : new Map<Key, Buffer>();
  const stored = source ? await readMemory(await draft.store(source), to.shareLogs) : new Map<Key, Buffer>();

  workspace.caller.progress(`Copying ${plural(files.size + stored.size, 'file')}`);
  if (source && source !== target) await mergeInto(draft, target, stored, to.shareLogs);
  if (target && filesAreMemory) {
    const ignored = await checkMovable(draft, files, allowSecret);
    await mergeInto(draft, target, files, to.shareLogs);
    for (const key of files.keys()) workTree.set(key, undefined);
    if (ignored.length > 0) {
      planSyncHold(draft);
      workspace.caller.warn(
        `Git ignored ${plural(ignored.length, 'memory file')}, so nothing is published until you run "squad sync".`,
      );
    }
  }

  if (from.backend === 'two-layer' && (await workspace.git!.listRefs(agentNotesPrefix(from.slug))).size > 0)
    workspace.caller.warn(
      'Notes on commits stay in git for "squad why", but only two-layer syncs and promotes them.',
    );

  // A teammate may have made the same move first; then this one is theirs too.
  const joined =
    source !== target && targetMarker && !targetMarker.leftAt && targetMarker.backend === to.backend;
  // So is a takeover that the config records already, while this clone's branch is still upstream's.
  const follows = from.backend === to.backend && authority.generation > 0;
  const generation = follows
    ? authority.generation
    : Math.max(authority.generation + 1, (targetMarker?.generation ?? 0) + (joined ? 0 : 1));
  await markHandOver(draft, from, to, generation);
  draft.updateConfig({ stateBackend: to.backend, stateGeneration: generation, stateSlug: to.slug });
  if (source !== target) draft.move = { from, to };
  if (target && to.backend !== 'local') {
    draft.files.write(inUseFile(workspace.controlDir, workspace.teamPath), formatInUse(to.backend, to.slug));
    // Lets this clone's hooks publish the ref once the new config has reached the remote.
    draft.files.write(migratedFile(workspace, target), '');
  }
  return new Set([...files.keys(), ...stored.keys()]).size;
}

/** Upstream gave a team in a subdirectory no slug, so one that is on its branch keeps none. */
function slugForMove({ workspace }: Draft, current: BackendName): string | undefined {
  const { teamPath } = workspace;
  const known = slugOf(workspace);
  if (known || current !== 'local' || !teamPath) return known;
  const words: string[] = teamPath.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  // `apps/a-b` and `apps-a/b` must not share a ref.
  if (words.join('/') !== teamPath) words.push(hash('sha1', teamPath).slice(0, 6));
  return words.join('-');
}

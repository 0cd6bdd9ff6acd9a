import { trackedFolder } from '../../backends/committed-memory.ts';
import { MARKER_KEY } from '../../backends/marker.ts';
import { listStrays } from '../../backends/strays.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { readIndex } from '../../git/user-branch.ts';
import { checkHooks } from '../../hooks/check-hooks.ts';
import { findMemoryConflicts, predatesMove } from '../../hooks/memory-conflicts.ts';
import { readConflicts } from '../../sync/conflicts.ts';
import { syncStatus } from '../../sync/sync-status.ts';
import { plural, some } from '../../text.ts';
import { advice, error, RUN_FIX, RUN_UPGRADE, type Problem } from './finding.ts';

/** The files that a move to a git backend, arriving from a teammate, has left in conflict or is held up by. */
export async function* checkMemoryFiles(workspace: Workspace): AsyncIterable<Problem> {
  const files = (await findMemoryConflicts(workspace)).map(({ path }) => path);
  if (files.length > 0)
    yield error(
      `Memory is on a git backend, so these changes stand in the way of a commit or a merge: ${some(files)}.`,
      `${RUN_FIX} It saves their new entries first.`,
      'rescue',
    );
}

export async function* checkBackend(workspace: Workspace): AsyncIterable<Problem> {
  const authority = await workspace.authority();
  const behind = await predatesMove(workspace);
  if (behind)
    yield advice(
      "This branch is from before the team's move to a git backend.",
      'Run "git pull", or merge the branch that has the move, then "squad doctor" again.',
    );
  if (await isUpstreamState(workspace)) {
    yield advice('Memory is where upstream Squad left it.', RUN_UPGRADE);
    return;
  }
  const reported = new Set((await findMemoryConflicts(workspace)).map(({ key }) => key));
  let strays = listStrays(workspace, authority).filter((key) => !reported.has(key));
  if (behind && strays.length > 0) {
    // Such a branch is meant to track memory files.
    const folder = trackedFolder(workspace);
    const tracked = await readIndex(workspace.git!, [`${folder}/`]);
    strays = strays.filter((key) => !tracked.has(`${folder}/${key}`));
  }
  if (strays.length > 0)
    yield advice(
      `Memory is on the ${authority.backend.name} backend, and the work tree has ${some(strays)}.`,
      `${RUN_FIX} It takes the entries in; "git rm" any file that git tracks.`,
      'strays',
    );
  const conflicts = (await readConflicts(authority.snapshot)).map(({ key }) => key);
  if (conflicts.length > 0)
    yield advice(`Two versions of an entry were kept in ${some(conflicts)}.`, 'Run "squad conflicts".');
}

export async function* checkGitHooks(workspace: Workspace): AsyncIterable<Problem> {
  // The hooks come with the takeover.
  if (await isUpstreamState(workspace)) return;
  // Without the merge driver git still merges memory, by line.
  const report = (await workspace.authority()).ref ? error : advice;
  for (const { problem, remedy, fixable } of await checkHooks(workspace))
    yield report(problem, remedy, fixable ? 'hooks' : undefined);
}

export async function* checkSharing(workspace: Workspace): AsyncIterable<Problem> {
  const status = await syncStatus(workspace);
  if (!status || (await isUpstreamState(workspace))) return;
  const { remote, published, unshared, unsharedNotes, lastSync } = status;
  const count = unshared.length + unsharedNotes.length;
  if (!remote)
    yield advice(
      'There is no remote, so only this clone has the memory.',
      'Run "git remote add origin URL", then "squad sync".',
    );
  else if (count > 0)
    yield advice(
      published
        ? `${plural(count, 'change')} not yet shared with ${remote}.`
        : `Memory is not on ${remote} yet.`,
      'Run "squad sync".',
    );
  if (remote && lastSync?.error) yield advice(`The last sync failed: ${lastSync.error}`, 'Run "squad sync".');
}

export async function isUpstreamState(workspace: Workspace): Promise<boolean> {
  if (workspace.config.stateLocation === 'external') return true;
  // A teammate's takeover brings the config, and leaves this clone's branch as upstream wrote it.
  const { ref, snapshot } = await workspace.authority();
  return ref !== undefined && !(await snapshot.readKey(MARKER_KEY));
}

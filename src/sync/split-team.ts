import { trackedFolder } from '../backends/committed-memory.ts';
import type { Workspace } from '../backends/workspace.ts';
import { RefusedError } from '../errors.ts';
import { slugOf } from '../backends/authority.ts';
import { refOf } from '../transaction/memory-home.ts';

/**
 * An older commit's config differs from the marker harmlessly. One that is not older means that teammates keep
 * memory somewhere else: two people moved it at once, or the move was reverted with git.
 */
export async function splitTeamProblem(workspace: Workspace): Promise<RefusedError | undefined> {
  const { ref, backend, generation } = await workspace.authority();
  const { stateBackend, stateGeneration = 0 } = workspace.config;
  if (!ref || generation === 0 || ref === refOf({ backend: stateBackend, slug: slugOf(workspace) }))
    return undefined;
  if (stateGeneration < generation && !(await headOnceHad(workspace, generation))) return undefined;
  return new RefusedError(
    `This clone keeps memory on the ${backend.name} backend, but config.json names ${stateBackend}, so teammates may not see it.\n` +
      `Run "squad upgrade --state-backend ${stateBackend}" to bring it there, or "squad upgrade --state-backend ${backend.name}" to correct the config.`,
  );
}

async function headOnceHad(workspace: Workspace, generation: number): Promise<boolean> {
  const setting = `"stateGeneration": ${generation}([^0-9]|$)`;
  const file = `${trackedFolder(workspace)}/config.json`;
  const args = ['--literal-pathspecs', 'log', '-1', '--format=%H', `-G${setting}`, 'HEAD', '--', file];
  return (await workspace.requireGit('Sync').try(args)).stdout.length > 0;
}

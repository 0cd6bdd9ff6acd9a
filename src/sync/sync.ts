import * as path from 'node:path';
import * as z from 'zod/mini';
import { stateRemoteName } from '../backends/state-remotes.ts';
import type { Workspace } from '../backends/workspace.ts';
import { WriteLock } from '../backends/write-lock.ts';
import { messageOf, MissingError, ProcessError, UsageError } from '../errors.ts';
import { networkOptions } from '../git/remote-git.ts';
import type { RefName } from '../git/repository.ts';
import { redactCredentials } from '../git/run-git.ts';
import { defineOperation } from '../operation.ts';
import { readConflicts } from './conflicts.ts';
import { followRewrites } from './follow-rewrites.ts';
import { formerRefs } from './former-refs.ts';
import { refuseBeforeTakeover } from './private-keys.ts';
import type { Withheld } from './publication.ts';
import { splitTeamProblem } from './split-team.ts';
import { SyncRun } from './sync-run.ts';
import { recordSync } from './sync-status.ts';

export interface SyncResult {
  /** Undefined where the backend has nothing to sync. */
  remote: string | undefined;
  /** The refs that gained something from the remote, and those that were published. */
  pulled: RefName[];
  pushed: RefName[];
  /** Keys that were written to a backend that the team has left, and are now in the present one. */
  carried: string[];
  /** The keys with open conflicts. */
  conflicts: string[];
  withheld?: Withheld;
}

const syncInput = z.object({
  /** `push` still merges first, because a push never forces. */
  direction: z.optional(z.enum(['push', 'pull'])),
  remote: z.optional(z.string()),
  /** As hooks run it: no prompts, and no first publication. */
  quiet: z.optional(z.boolean()),
  /** With `quiet`: the user has just run `git push` on the state ref, and that push has ended. */
  userPushed: z.optional(z.boolean()),
  /** The answer to a remote whose state was deleted or rewritten. */
  recovery: z.optional(z.enum(['republish', 'adopt'])),
  /** Publishes notes even though they look as if they hold a secret. */
  allowSecret: z.optional(z.boolean()),
});

/** Fetches, merges and pushes the team's state and notes. The outcome is kept for `syncStatus`. */
export const sync = defineOperation(syncInput, async (workspace, input): Promise<SyncResult> => {
  if (workspace.caller.dryRun)
    throw new UsageError('A dry run cannot sync. "squad status" shows what is unshared.');
  const authority = await workspace.state.sweptAuthority();
  if (!authority.ref && (await formerRefs(workspace, authority)).length === 0)
    return { remote: undefined, pulled: [], pushed: [], carried: [], conflicts: [] };
  // Syncs take turns. This is not the write lock: writers never wait for the network.
  return WriteLock.at(path.join(workspace.controlDir, 'sync-lock')).hold(() => syncInTurn(workspace, input));
});

async function syncInTurn(workspace: Workspace, input: z.output<typeof syncInput>): Promise<SyncResult> {
  const { face, progress } = workspace.caller;
  const config = await workspace.requireGit('Sync').config();
  const remote = input.remote ?? stateRemoteName(config);
  const shown = redactCredentials(remote.split('?')[0]!);
  const background = input.quiet === true;
  if ((await workspace.authority()).backend.name === 'two-layer') await followRewrites(workspace, config);
  try {
    if (!config.remotes().includes(remote)) {
      if (!input.remote && !(await workspace.authority()).ref)
        return { remote: undefined, pulled: [], pushed: [], carried: [], conflicts: [] };
      throw new MissingError(
        `There is no remote named ${shown}. Add it with "git remote add", or choose another with "git config squad.remote NAME".`,
      );
    }
    await refuseBeforeTakeover(workspace, remote);
    const run = new SyncRun(workspace, {
      remote,
      config,
      network: networkOptions(config, background),
      background,
      recovery: input.recovery,
      userPushed: input.userPushed === true,
      allowSecret: input.allowSecret === true && face !== 'mcp',
    });
    progress(`Fetching from ${remote}`);
    await run.pull();
    progress(`Pushing to ${remote}`);
    const withheld = input.direction === 'pull' ? undefined : await run.push();
    const split = await splitTeamProblem(workspace);
    const [problem, ...others] = split ? [...run.problems, split] : run.problems;
    if (problem) throw Object.assign(problem, { message: [problem, ...others].map(messageOf).join('\n') });
    recordSync(workspace, remote);
    return {
      remote,
      pulled: [...new Set([...run.exchange.pulled, ...run.pulledFromUpstream])],
      pushed: [...run.exchange.pushed],
      carried: run.carried,
      conflicts: (await readConflicts((await workspace.authority()).snapshot)).map(({ key }) => key),
      withheld,
    };
  } catch (error) {
    recordSync(workspace, shown, messageOf(error));
    if (error instanceof ProcessError)
      error.message += '\nNothing is lost. Run "squad sync" again once that is put right.';
    throw error;
  }
}

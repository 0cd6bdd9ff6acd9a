import { messageOf, MissingError } from '../errors.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { trackingRef } from './backend-name.ts';
import { checkFetched } from './check-fetched.ts';
import { forkedFrom, stateRemoteName, usersTrackingRef } from './state-remotes.ts';

/**
 * The team's state for a clone that has no `ref` of its own yet: what git has fetched already, else what
 * the state remote has, else what a fork's `upstream` has.
 */
export async function findPublishedState(
  git: GitRepository,
  ref: RefName,
  mayFetch: boolean,
  background = false,
): Promise<ObjectId> {
  const config = await git.config();
  const stateRemote = stateRemoteName(config);
  const remotes = [stateRemote, forkedFrom(config, stateRemote)];
  let failure: string | undefined;
  for (const remote of remotes.filter((name): name is string => config.remotes().includes(name ?? ''))) {
    const [tracking, users] = [trackingRef(remote, ref), usersTrackingRef(remote, ref)];
    const tracked = await git.resolveRef(tracking);
    let tip = tracked ?? (users && (await git.resolveRef(users)));
    if (!tip && mayFetch) {
      const { GitRemote, networkOptions } = await import('../git/remote-git.ts');
      try {
        tip = (await new GitRemote(git, remote, networkOptions(config, background)).fetch()).get(ref);
      } catch (error) {
        failure ??= messageOf(error);
        // Another process may have been fetching the same refs.
        tip = await git.resolveRef(ref);
      }
    }
    if (!tip) continue;
    await checkFetched(git, `${ref} from ${remote}`, tip);
    if (mayFetch && !tracked) await git.updateRefs([{ name: tracking, before: undefined, after: tip }]);
    return tip;
  }
  if (!mayFetch) throw new MissingError(`This clone has not fetched ${ref} yet. Run "squad sync" first.`);
  if (failure)
    throw new MissingError(
      `The team's memory is on ${ref}, which this clone does not have yet.\n${failure}\nRun "squad sync" once the remote can be reached.`,
    );
  throw new MissingError(
    `The team's memory is on ${ref}, which is not published yet. Ask whoever moved it there to run "squad sync".\n` +
      (config.remotes().includes(stateRemote)
        ? ''
        : `There is no remote named ${stateRemote}; "git config squad.remote NAME" chooses another.\n`) +
      'If you changed stateBackend by hand, change it back and run "squad upgrade --state-backend NAME".',
  );
}

import { MissingError } from '../errors.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { redactCredentials } from '../git/run-git.ts';
import { trackingRef } from './backend-name.ts';

const FETCH_TIMEOUT_MS = 60_000;

/**
 * The team's state for a clone that has no `ref` of its own yet: what git has fetched already, else what
 * the state remote has, else what a fork's `upstream` has.
 */
export async function findPublishedState(
  git: GitRepository,
  ref: RefName,
  mayFetch: boolean,
): Promise<ObjectId> {
  const config = await git.config();
  const remotes = [config.get('squad.remote') ?? 'origin', 'upstream'].filter((name) =>
    config.remotes().includes(name),
  );
  let failure: string | undefined;
  for (const remote of remotes) {
    const ours = trackingRef(remote, ref);
    const users = ref.startsWith('refs/heads/')
      ? await git.resolveRef(`refs/remotes/${remote}/${ref.slice('refs/heads/'.length)}`)
      : undefined;
    const known = users ?? (await git.resolveRef(ours));
    if (known) return known;
    if (!mayFetch) throw new MissingError(`This clone has not fetched ${ref} yet. Run "squad sync" first.`);
    const { stderr } = await git.try(
      [
        'fetch',
        '--quiet',
        '--no-tags',
        '--no-write-fetch-head',
        '--refmap=',
        '--',
        remote,
        `+${ref}:${ours}`,
      ],
      {
        env: { GIT_TERMINAL_PROMPT: '0' },
        timeoutMs: FETCH_TIMEOUT_MS,
      },
    );
    const fetched = await git.resolveRef(ours);
    if (fetched) return fetched;
    if (!stderr.includes("couldn't find remote ref"))
      failure ??= `${remote}: ${redactCredentials(stderr.trim()) || 'no answer'}`;
  }
  if (failure)
    throw new MissingError(
      `The team's memory is on ${ref}, which could not be fetched from ${failure}\nRun "squad sync" once the remote can be reached.`,
    );
  throw new MissingError(
    `The team's memory is on ${ref}, which is not published yet. Ask whoever moved it there to run "squad sync".\n` +
      'If you changed stateBackend by hand, change it back and run "squad upgrade --state-backend NAME".',
  );
}

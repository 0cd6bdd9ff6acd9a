import type { GitConfig } from '../git/git-config.ts';
import type { RefName } from '../git/repository.ts';

/** The one remote that state is published to. It may not exist. */
export function stateRemoteName(config: GitConfig): string {
  return config.get('squad.remote') || 'origin';
}

/** The remote that a fork reads from, and never writes to. */
export function forkedFrom(config: GitConfig, stateRemote: string): string | undefined {
  return config.remotes().find((name) => name === 'upstream' && name !== stateRemote);
}

/** Where the user's own fetches and pushes record a remote's copy of `ref`. Only branches have such a place. */
export function usersTrackingRef(remote: string, ref: RefName): RefName | undefined {
  return ref.startsWith('refs/heads/')
    ? `refs/remotes/${remote}/${ref.slice('refs/heads/'.length)}`
    : undefined;
}

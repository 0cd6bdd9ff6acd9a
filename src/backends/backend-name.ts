import { UsageError } from '../errors.ts';
import type { RefName } from '../git/repository.ts';

export const BACKEND_NAMES = ['local', 'orphan', 'two-layer', 'git-notes'] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];
export type GitBackendName = Exclude<BackendName, 'local'>;

/** Accepts any letter case and spacing, and upstream's other names for `local`. */
export function parseBackendName(text: string): BackendName | undefined {
  const name = text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  return name === 'worktree' || name === 'external' ? 'local' : BACKEND_NAMES.find((known) => known === name);
}

/** For a name that a person typed. */
export function requireBackendName(text: string): BackendName {
  const name = parseBackendName(text);
  if (!name)
    throw new UsageError(`Unknown state backend "${text}". Use one of: ${BACKEND_NAMES.join(', ')}.`);
  return name;
}

/** `slug` tells the teams of one repository apart; the team at its top has none. */
export function stateRef(backend: GitBackendName, slug: string | undefined): RefName {
  return `${backend === 'git-notes' ? 'refs/notes/team-state' : 'refs/heads/squad-state'}${slug ? `-${slug}` : ''}`;
}

/** The folder of two-layer's per-agent notes refs, with its final slash. */
export function agentNotesPrefix(slug: string | undefined): RefName {
  return `refs/notes/squad${slug ? `-${slug}` : ''}/`;
}

/** Where our fetches record a remote's copy of `ref`. The user's own tracking refs are left alone. */
export function trackingRef(remote: string, ref: RefName): RefName {
  return `refs/squad/remotes/${remote}/${ref.slice('refs/'.length)}`;
}

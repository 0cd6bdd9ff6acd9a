import * as path from 'node:path';
import { MissingError } from '../errors.ts';
import { readIfPresent, replaceFile } from '../files.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { RefName } from '../git/repository.ts';
import { parseBackendName, stateRef, type GitBackendName } from './backend-name.ts';
import type { SquadConfig } from './config.ts';
import { GitBackend } from './git-backend.ts';
import type { Snapshot } from './snapshot.ts';
import type { StateBackend } from './state-backend.ts';
import { TreeSnapshot } from './tree-snapshot.ts';

/** The one backend that holds the team's memory now, and what it held when it was chosen. */
export interface Authority {
  backend: StateBackend;
  snapshot: Snapshot;
  /** Set on a git backend. */
  ref?: RefName;
  shareLogs: boolean;
  generation: number;
}

export interface AuthorityQuery {
  git: GitRepository | undefined;
  config: SquadConfig;
  controlDir: string;
  /** The team's folder, relative to the top of the work tree. */
  teamPath: string;
  /** Nothing may be fetched or recorded. */
  readOnly: boolean;
  /** A fetch may not ask for a password. */
  background?: boolean;
}

/** Names the backend and slug that this clone last used for the team. A mere fetch never writes it. */
export function inUseFile(controlDir: string, teamPath: string): string {
  return path.join(controlDir, teamPath ? `in-use-${encodeURIComponent(teamPath)}` : 'in-use');
}

export function formatInUse(backend: GitBackendName, slug: string | undefined): string {
  return `${backend} ${slug ?? ''}\n`;
}

export function readInUse(
  controlDir: string,
  teamPath: string,
): { name: GitBackendName; slug: string | undefined } | undefined {
  const [text = '', slug] =
    readIfPresent(inUseFile(controlDir, teamPath))?.toString().trim().split(' ') ?? [];
  const name = parseBackendName(text);
  return name && name !== 'local' ? { name, slug } : undefined;
}

/** The slug of the team's refs. The config of an older commit may not have it yet. */
export function slugOf(team: Pick<AuthorityQuery, 'config' | 'controlDir' | 'teamPath'>): string | undefined {
  return readInUse(team.controlDir, team.teamPath)?.slug ?? team.config.stateSlug;
}

/** The git backend that is the authority, or undefined if plain files are. */
export async function gitAuthority(query: AuthorityQuery): Promise<Authority | undefined> {
  const { git, config, controlDir, teamPath } = query;
  const generation = config.stateGeneration ?? 0;
  const inUse = readInUse(controlDir, teamPath);
  if (git && inUse) {
    const snapshot = await TreeSnapshot.at(git, await git.resolveRef(stateRef(inUse.name, inUse.slug)));
    const marker = await snapshot.marker();
    // The marker outranks the config of an older commit, so an old branch still shows today's memory.
    if (marker && marker.backend !== 'local' && marker.generation >= generation) {
      const shareLogs = marker.generation > generation ? marker.shareLogs : config.shareLogs === true;
      const settings = { shareLogs, generation: marker.generation };
      const ref = stateRef(marker.backend, inUse.slug);
      if (ref === stateRef(inUse.name, inUse.slug))
        return { backend: new GitBackend(marker.backend, git, ref), snapshot, ref, ...settings };
      return { ...(await open(query, git, marker.backend, inUse.slug)), ...settings };
    }
  }
  if (config.stateBackend === 'local') return undefined;
  if (!git)
    throw new MissingError(
      `The ${config.stateBackend} backend needs a git repository, and this folder is not in one.`,
    );
  // Upstream's `git-notes` is another name for its two-layer backend.
  const name =
    config.stateBackend === 'git-notes' && config.stateGeneration === undefined
      ? 'two-layer'
      : config.stateBackend;
  return {
    ...(await open(query, git, name, config.stateSlug)),
    shareLogs: config.shareLogs === true,
    generation,
  };
}

async function open(
  { controlDir, teamPath, readOnly, background }: AuthorityQuery,
  git: GitRepository,
  name: GitBackendName,
  slug: string | undefined,
): Promise<Pick<Authority, 'backend' | 'snapshot' | 'ref'>> {
  const ref = stateRef(name, slug);
  const backend = new GitBackend(name, git, ref);
  let snapshot = await backend.snapshot();
  if (!snapshot.commit) {
    const { findPublishedState } = await import('./find-published-state.ts');
    snapshot = await TreeSnapshot.at(git, await findPublishedState(git, ref, !readOnly, background));
    await snapshot.marker();
    if (!readOnly) await git.updateRefs([{ name: ref, before: undefined, after: snapshot.commit }]);
  }
  const file = inUseFile(controlDir, teamPath);
  if (!readOnly && readIfPresent(file)?.toString() !== formatInUse(name, slug))
    replaceFile(file, formatInUse(name, slug));
  return { backend, snapshot, ref };
}

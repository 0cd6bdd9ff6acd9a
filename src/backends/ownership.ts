export type KeyClass = 'owned' | 'definition' | 'memory' | 'logs' | 'private';

/** Where a key is kept: the state backend, the work tree, or git-ignored in the main checkout. */
export type Place = 'backend' | 'worktree' | 'private';

/** Who owns a path. The first match wins; anything unknown is definition. */
const OWNERSHIP: readonly (readonly [KeyClass, RegExp])[] = [
  ['private', /^(sessions|\.scratch|\.cache|backend|_upstream_repos|import-archive)\//i],
  ['private', /^casting\/((handwritten|legacy)-archive-[^/]*|registry\.lock)\//i],
  ['logs', /^(log|orchestration-log)\//i],
  ['owned', /^templates\//i],
  ['definition', /^(memory\/config\.json$|skills\/|plugins\/)/i],
  ['memory', /^(decisions|directives|[^/]*-archive)\.md$/i],
  ['memory', /^(decisions|history-archive|identity|memory)\//i],
  ['memory', /^agents\/.+\/(history[^/]*|context|[^/]*-archive)\.md$/i],
  ['memory', /^agents\/.+\/history-archive\//i],
  ['memory', /^[^/]+\/audit-trail\.md$/i],
  // Promoted and archived notes.
  ['memory', /^(promoted|archive|research|state\/research)\//i],
  // Reviewer lockouts, work waiting for a human, and merge conflicts not yet settled.
  ['memory', /^(lockouts|waiting|conflicts)\//i],
];

export function classOf(key: string): KeyClass {
  return OWNERSHIP.find(([, pattern]) => pattern.test(key))?.[0] ?? 'definition';
}

export function placeOf(key: string, shareLogs: boolean): Place {
  const keyClass = classOf(key);
  if (keyClass === 'memory' || (keyClass === 'logs' && shareLogs)) return 'backend';
  return keyClass === 'logs' || keyClass === 'private' ? 'private' : 'worktree';
}

/** Caches and clones can be huge, so a walk enters them only when it starts inside. */
export function isBulkFolder(key: string): boolean {
  return key === '.cache' || key === '_upstream_repos';
}

/** Whether a takeover moves this key off a branch that upstream Squad wrote. */
export function leavesUpstreamBranch(key: string): boolean {
  return placeOf(key, true) !== 'backend' && key !== 'README.md' && key !== 'config.json';
}

/** Agents write memory, logs and scratch files freely. Of the definition, only casting is theirs. */
export function agentsMayWrite(key: string): boolean {
  const keyClass = classOf(key);
  return (
    keyClass === 'memory' ||
    keyClass === 'logs' ||
    /^(sessions\/|\.scratch\/|casting\/(policy|registry|history)\.json$)/.test(key)
  );
}

/** Whether a file at this key is misplaced on a git backend. Git's, editors' and Finder's own files are not. */
export function belongsOnBackend(key: string, shareLogs: boolean): boolean {
  return placeOf(key, shareLogs) === 'backend' && !/(^|\/)\.[^/]*$|~$/.test(key);
}

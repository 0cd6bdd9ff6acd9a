import * as path from 'node:path';
import { gitAuthority, type Authority } from '../backends/authority.ts';
import { configAt, trackedFolder } from '../backends/committed-memory.ts';
import type { Key } from '../backends/key.ts';
import { belongsOnBackend } from '../backends/ownership.ts';
import type { SquadConfig } from '../backends/config.ts';
import { stateRemoteName } from '../backends/state-remotes.ts';
import type { Workspace } from '../backends/workspace.ts';
import type { GitRepository } from '../git/git-repository.ts';
import { checkedOutBranch } from '../git/ref-files.ts';
import { nulSeparated } from '../git/run-git.ts';
import { operationInProgress } from '../git/user-branch.ts';

/** A memory file that stands in git's way, now that memory is not kept in the work tree. */
export interface MemoryConflict {
  key: Key;
  /** From the top of the work tree. */
  path: string;
  /** `edited` is an uncommitted edit to a tracked file, which stops a pull that deletes the file. */
  kind: 'unmerged' | 'staged' | 'edited';
}

export async function findMemoryConflicts(workspace: Workspace): Promise<MemoryConflict[]> {
  const { git } = workspace;
  if (!git) return [];
  const authority = await workspace.authority();
  const settings = authority.ref ? authority : await arrivingConfig(workspace, git, authority);
  if (!settings) return [];
  const folder = trackedFolder(workspace);
  const args = ['--literal-pathspecs', 'status', '--porcelain', '-z', '--no-renames', '-uno', '--', folder];
  return nulSeparated(await git.run(args)).flatMap((row) => {
    const [status, file] = [row.slice(0, 2), row.slice(3)];
    const key = path.posix.relative(folder, file) as Key;
    const kind = /U|AA|DD/.test(status)
      ? 'unmerged'
      : /^[AM]/.test(status)
        ? 'staged'
        : /[AM]$/.test(status) && 'edited';
    return kind && belongsOnBackend(key, settings.shareLogs === true) ? [{ key, path: file, kind }] : [];
  });
}

/** The team's git backend, which this starts to use if the move to it has been fetched but not merged yet. */
export async function joinGitBackend(
  workspace: Workspace,
  git: GitRepository,
): Promise<Authority | undefined> {
  const authority = await workspace.authority();
  if (authority.ref) return authority;
  const config = await arrivingConfig(workspace, git, authority);
  const { controlDir, teamPath } = workspace;
  return config && gitAuthority({ git, config, controlDir, teamPath, readOnly: workspace.caller.dryRun });
}

/** Whether the team has moved to a git backend in a commit that the checked-out branch does not have. */
export async function predatesMove(workspace: Workspace): Promise<boolean> {
  const { git, config } = workspace;
  const authority = await workspace.authority();
  if (authority.generation > (config.stateGeneration ?? 0)) return true;
  return git !== undefined && (await arrivingConfig(workspace, git, authority)) !== undefined;
}

async function arrivingConfig(
  workspace: Workspace,
  git: GitRepository,
  { generation }: Authority,
): Promise<SquadConfig | undefined> {
  if (workspace.customBackend) return undefined;
  for (const commit of await arrivingCommits(git)) {
    const config = await configAt(
      git,
      await git.resolve(`${commit}:${trackedFolder(workspace)}/config.json`),
    );
    if (config && config.stateBackend !== 'local' && (config.stateGeneration ?? 0) > generation)
      return config;
  }
  return undefined;
}

/** What is being merged, and what a pull would merge. */
async function arrivingCommits(git: GitRepository): Promise<string[]> {
  const config = await git.config();
  const branch = checkedOutBranch(git.checkout)?.slice('refs/heads/'.length);
  // Not through the open `cat-file`: a branch without an upstream would end it.
  const upstream =
    branch && !config.get(`branch.${branch}.merge`)
      ? undefined
      : (await git.try(['rev-parse', '--verify', '--quiet', '@{upstream}'])).stdout.toString().trim();
  const defaults = ['HEAD', 'main', 'master'].map((name) =>
    git.resolveRef(`refs/remotes/${stateRemoteName(config)}/${name}`),
  );
  const merged = operationInProgress(git) && 'MERGE_HEAD';
  return [...new Set([merged, upstream, ...(await Promise.all(defaults))])].flatMap((name) => name || []);
}

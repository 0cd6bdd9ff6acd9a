import * as path from 'node:path';
import type { Key } from '../../backends/key.ts';
import { placeOf } from '../../backends/ownership.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import { TreeSnapshot } from '../../backends/tree-snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { MissingError, RefusedError } from '../../errors.ts';
import { readCommit, treeOf } from '../../git/commit.ts';
import type { GitRepository } from '../../git/git-repository.ts';
import type { ObjectId } from '../../git/repository.ts';
import { findEntry, folderId } from '../../git/tree.ts';
import { DATE_EXAMPLES, parseMoment } from '../dates.ts';
import { DECISIONS } from '../memory-kinds.ts';

/** The commits that hold the past of some keys: those of the state ref, or of the code branch. */
export interface Timeline {
  git: GitRepository;
  /** Undefined before the first commit. */
  tip: ObjectId | undefined;
  /** On the code branch: the paths that the team's folder has had. The state ref has its keys at the top. */
  folders: string[] | undefined;
  /** The team as it is now, uncommitted changes included. */
  now: Snapshot;
  workspace: Workspace;
}

/** The timeline of `key`, which may be a folder, or of memory as a whole. */
export async function timelineOf(workspace: Workspace, key?: Key): Promise<Timeline> {
  if (workspace.customBackend)
    throw new RefusedError(
      `The ${workspace.customBackend.name} backend keeps no history that Squad can read.`,
    );
  const git = workspace.requireGit('History');
  const now = await workspace.state.snapshot();
  const { ref, shareLogs, snapshot } = await workspace.authority();
  const isStored = !key || placeOf(key, shareLogs) === 'backend' || (await snapshot.exists(key));
  if (ref && isStored) return { git, tip: await git.resolveRef(ref), folders: undefined, now, workspace };
  return codeTimeline({ git, now, workspace });
}

export async function codeTimeline({
  git,
  now,
  workspace,
}: Omit<Timeline, 'tip' | 'folders'>): Promise<Timeline> {
  return { git, tip: await git.resolve('HEAD^{commit}'), folders: teamFolders(workspace), now, workspace };
}

function teamFolders({ teamPath }: Workspace): string[] {
  return ['.squad', '.ai-team'].map((name) => path.posix.join(teamPath, name));
}

export async function snapshotAt(
  { git, folders }: Pick<Timeline, 'git' | 'folders'>,
  commit: ObjectId | undefined,
): Promise<TreeSnapshot> {
  const root = await treeOf(git, commit);
  if (!folders) return new TreeSnapshot(git, root);
  const found = await Promise.all(folders.map((folder) => findEntry(git, root, folder)));
  return new TreeSnapshot(git, found.map(folderId).find(Boolean));
}

/**
 * The team at a revision or a date. On a git backend, a commit of the code gives memory as it was when that commit
 * was made, and a time before the move to that backend gives the files that the code branch had.
 */
export async function snapshotAtPoint(timeline: Timeline, point: string): Promise<Snapshot> {
  const { git, tip, folders, now, workspace } = timeline;
  if (/^(?:now|today)$/i.test(point.trim())) return now;
  const code = { git, folders: teamFolders(workspace) };
  const commit = await git.resolve(`${point.trim()}^{commit}`);
  if (commit && folders) return snapshotAt(timeline, commit);
  if (commit) {
    if ((await git.try(['merge-base', commit, tip!])).status === 0) return snapshotAt(timeline, commit);
    const files = await snapshotAt(code, commit);
    if (await files.exists(DECISIONS)) return files;
    const then = await lastCommitBefore(git, tip, (await readCommit(git, commit)).date);
    return then ? snapshotAt(timeline, then) : files;
  }
  const moment = parseMoment(point);
  if (!moment)
    throw new MissingError(
      `"${point}" is neither a revision nor a clear date. Give an id from "squad log", or a date like ${DATE_EXAMPLES}.`,
    );
  if (moment.getTime() >= Date.now()) return now;
  const then = await lastCommitBefore(git, tip, moment);
  if (then || folders) return snapshotAt(timeline, then);
  return snapshotAt(code, await lastCommitBefore(git, await git.resolve('HEAD^{commit}'), moment));
}

async function lastCommitBefore(
  git: GitRepository,
  tip: ObjectId | undefined,
  moment: Date,
): Promise<ObjectId | undefined> {
  if (!tip) return undefined;
  const seconds = Math.max(Math.floor(moment.getTime() / 1000), 0);
  return (
    ((await git.run(['rev-list', '-1', '--first-parent', `--min-age=${seconds}`, tip, '--'])) as ObjectId) ||
    undefined
  );
}

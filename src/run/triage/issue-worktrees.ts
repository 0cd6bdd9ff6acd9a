import * as path from 'node:path';
import type { Workspace } from '../../backends/workspace.ts';
import { replaceFile, statWithoutLinks } from '../../files.ts';
import type { GitRepository } from '../../git/git-repository.ts';
import { runGit } from '../../git/run-git.ts';
import { slugify } from '../../text.ts';
import type { Issue } from './github.ts';

const FOLDER = '.cache/worktrees';

export interface IssueWorktree {
  branch: string;
  dir: string;
  /** The team's folder is in here. */
  teamRoot: string;
  start: string;
}

/** A branch and a worktree for each issue, in the team's git-ignored cache. */
export class IssueWorktrees {
  private readonly workspace: Workspace;
  private readonly git: GitRepository;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.git = workspace.requireGit('--execute');
  }

  /** The numbers of the issues that have a branch, here or on a remote. */
  async started(): Promise<Set<number>> {
    const refs = await this.git.listRefs('refs/heads/squad/', 'refs/remotes/*/squad/*');
    return new Set([...refs.keys()].map((ref) => Number(/\/squad\/(\d+)(?:-|$)/.exec(ref)?.[1])));
  }

  /** Starts from the remote's default branch where git knows it, so that the user's unpushed work stays out. */
  add({ number, title }: Issue): Promise<IssueWorktree> {
    const { git, workspace } = this;
    const words = slugify(title.replace(/[^ -~]/g, ' ').slice(0, 40));
    const branch = `squad/${number}${words && `-${words}`}`;
    const dir = path.join(workspace.privateDir, FOLDER, `issue-${number}`);
    return this.inTurn(async () => {
      const start =
        (await git.resolve('refs/remotes/origin/HEAD')) ?? (await git.run(['rev-parse', '--verify', 'HEAD']));
      statWithoutLinks(workspace.privateDir, FOLDER);
      replaceFile(path.join(dir, '../.gitignore'), '*\n');
      await git.run(['worktree', 'add', '--quiet', '-b', branch, dir, start]);
      return { branch, dir, teamRoot: path.join(dir, workspace.teamPath), start };
    });
  }

  /** Removes what holds no work, and says what does. */
  tidy({ branch, dir, teamRoot, start }: IssueWorktree): Promise<'uncommitted' | 'committed' | 'nothing'> {
    const { git, workspace } = this;
    return this.inTurn(async () => {
      const status = ['status', '--porcelain', '--untracked-files=normal'];
      // Git would delete ignored files without asking, and a team's decision inbox may be one.
      const memory = [...status, '--ignored', '--', path.join(teamRoot, workspace.folderName)];
      if ((await runGit(dir, status)) || (await runGit(dir, memory))) return 'uncommitted';
      const [head, tip] = [
        await runGit(dir, ['rev-parse', 'HEAD']),
        await git.resolve(`refs/heads/${branch}`),
      ];
      if (head !== tip) return 'uncommitted';
      await git.run(['worktree', 'remove', dir]);
      if (tip !== start) return 'committed';
      await git.run(['branch', '--quiet', '-D', branch]);
      return 'nothing';
    });
  }

  /** Git's worktree commands can fail on each other's half-made folders. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = Promise.allSettled([result]);
    return result;
  }
}

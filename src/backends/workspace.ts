import * as fs from 'node:fs';
import * as path from 'node:path';
import { fileVersion, readIfPresent, relativePath, resolvePath, statWithoutLinks } from '../files.ts';
import { GitRepository } from '../git/git-repository.ts';
import { MissingError } from '../errors.ts';
import { gitAuthority, type Authority } from './authority.ts';
import { parseConfig, type SquadConfig } from './config.ts';
import { teamLinkOf, type TeamLink } from './linked-team.ts';
import type { TeamFolderName, TeamLocation } from './locate-team.ts';
import type { StateBackend } from './state-backend.ts';
import { TeamState } from './team-state.ts';
import { WorktreeBackend } from './worktree-backend.ts';
import { WriteLock } from './write-lock.ts';

/** Who is using the workspace, and how to reach them. */
export interface Caller {
  /** `background` is work that `squad undo` must pass over: hooks, sync, and logs of long runs. */
  face: 'cli' | 'mcp' | 'sdk' | 'background';
  /** The command's name, for the undo list. */
  command: string;
  /** Plans are computed and reported, and nothing is written or fetched. */
  dryRun: boolean;
  warn(message: string): void;
  progress(message: string): void;
}

export interface WorkspaceParts {
  location: TeamLocation;
  caller: Caller;
  backend: StateBackend | undefined;
  /** Finishes the plan that a killed process left. Runs under the write lock. */
  recover(workspace: Workspace): Promise<void>;
}

/** One team in one checkout. It can stay open: it notices a changed config or backend by itself. */
export class Workspace {
  /** The folder that holds the team's folder. */
  readonly root: string;
  /** `root` relative to the top of the work tree; empty at the top or outside git. */
  readonly teamPath: string;
  readonly git: GitRepository | undefined;
  /** This clone's locks, journal and caches. Never shared and never pushed. */
  readonly controlDir: string;
  readonly caller: Caller;
  /** Every key of the team, each read from and written to the place that owns it. */
  readonly state: TeamState;
  readonly customBackend: StateBackend | undefined;
  readonly lock: WriteLock;
  /** Stands in for the config's link while a plan that changes it is drawn up. */
  plannedLink: TeamLink | undefined;
  private readonly recover: WorkspaceParts['recover'];
  private readonly privateRoot: string;
  private readonly foundFolder: TeamFolderName;
  private loaded: { version: string; config: SquadConfig } | undefined;

  constructor({ location: { root, folderName, checkout }, caller, backend, recover }: WorkspaceParts) {
    this.root = root;
    this.foundFolder = folderName;
    this.teamPath = checkout ? relativePath(checkout.root, root) : '';
    this.privateRoot = checkout ? path.join(checkout.mainRoot, this.teamPath) : root;
    this.git = checkout && new GitRepository(checkout);
    this.controlDir = checkout ? resolvePath(checkout.commonDir, 'squad') : path.join(root, '.squad-journal');
    this.caller = caller;
    this.customBackend = backend;
    this.recover = recover;
    this.lock = WriteLock.at(resolvePath(this.controlDir, 'lock'));
    this.state = new TeamState(this);
  }

  get folderName(): TeamFolderName {
    return this.foundFolder === '.ai-team' && !fs.existsSync(resolvePath(this.root, '.squad'))
      ? '.ai-team'
      : '.squad';
  }

  /** The team's folder in this work tree. */
  get dir(): string {
    return resolvePath(this.root, this.folderName);
  }

  /** The team's folder in the main checkout, where private keys are. */
  get privateDir(): string {
    return resolvePath(this.privateRoot, this.folderName);
  }

  /** Throws if the file is damaged. */
  get config(): SquadConfig {
    const file = `${this.folderName}/config.json`;
    const version = fileVersion(statWithoutLinks(this.root, file));
    if (this.loaded?.version !== version) {
      this.loaded = { version, config: parseConfig(file, readIfPresent(resolvePath(this.root, file))) };
    }
    return this.loaded.config;
  }

  get link(): TeamLink {
    return this.plannedLink ?? teamLinkOf(this.dir, this.config, this.privateDir);
  }

  /** Holds a plan while it is being applied, and after its process was killed. */
  get pendingFile(): string {
    return resolvePath(this.controlDir, 'pending');
  }

  requireGit(purpose: string): GitRepository {
    if (!this.git) throw new MissingError(`${purpose} needs a git repository. Run "git init" first.`);
    return this.git;
  }

  /** The backend that holds memory now. Throws if it cannot be opened; there is no fallback. */
  async authority(): Promise<Authority> {
    await this.settle();
    const { config, git, controlDir, teamPath, customBackend } = this;
    const onGit =
      !customBackend &&
      (await gitAuthority({
        git,
        config,
        controlDir,
        teamPath,
        readOnly: this.caller.dryRun,
        background: this.caller.face === 'background',
      }));
    if (onGit) return onGit;
    const backend = customBackend ?? new WorktreeBackend(this.dir, controlDir);
    return {
      backend,
      snapshot: await backend.snapshot(),
      shareLogs: config.shareLogs === true,
      generation: config.stateGeneration ?? 0,
    };
  }

  /** Runs `work` while no other Squad process writes to this clone. Keep the network and prompts outside. */
  exclusive<T>(work: () => Promise<T>): Promise<T> {
    if (this.lock.isHeld) return work();
    return this.lock.hold(async () => {
      if (fs.existsSync(this.pendingFile)) await this.recover(this);
      return work();
    });
  }

  /** Waits for a plan that is being applied, or finishes an interrupted one. */
  async settle(): Promise<void> {
    if (this.lock.isHeld || !fs.existsSync(this.pendingFile)) return;
    if (this.caller.dryRun)
      throw new MissingError(
        'An earlier command did not finish. Run "squad status" to complete it, then try again.',
      );
    await this.exclusive(async () => {});
  }

  /** Ends the git processes now. They never keep Node alive, so this is optional. */
  close(): void {
    this.git?.close();
  }
}

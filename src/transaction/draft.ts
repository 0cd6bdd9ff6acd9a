import type { Authority } from '../backends/authority.ts';
import type { Key } from '../backends/key.ts';
import type { TeamLink } from '../backends/linked-team.ts';
import type { TeamFolderName } from '../backends/locate-team.ts';
import { OverlaySnapshot } from '../backends/overlay-snapshot.ts';
import { classOf } from '../backends/ownership.ts';
import { checkedRevisions, type WriteOptions } from '../backends/state-backend.ts';
import { TeamRoutes } from '../backends/team-routes.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { MissingError } from '../errors.ts';
import { isInside, relativePath, resolvePath } from '../files.ts';
import type { GitConfig } from '../git/git-config.ts';
import type { ObjectId, RefName, RefUpdate } from '../git/repository.ts';
import { formatJson, parseJson, sameBytes, withNewlinesOf } from '../text.ts';
import * as z from 'zod/mini';
import { DraftFiles } from './draft-files.ts';
import { DraftState } from './draft-state.ts';
import type { CommitEdit, FileEdit, GitConfigEdit, Plan, StateEdit } from './plan.ts';

/** A plan being drawn up. Steps read and write it in turn, each seeing the ones before; nothing real changes. */
export class Draft {
  readonly workspace: Workspace;
  /** The backend as it was when the command began. */
  readonly authority: Authority;
  /** Any file, by path. Writes here are not screened for secrets. */
  readonly files: DraftFiles;
  /** The team, by key. Writes here are checked and screened. */
  state: DraftState;
  folderName: TeamFolderName;
  move: Plan['move'];
  /** Set to have the finished plan's file edits committed or staged. */
  planCommit: ((files: FileEdit[]) => Promise<CommitEdit | undefined>) | undefined;
  private readonly memory: OverlaySnapshot;
  private readonly stores = new Map<RefName | undefined, OverlaySnapshot>();
  private readonly refs = new Map<RefName, RefUpdate>();
  private readonly configEdits = new Map<string, GitConfigEdit>();
  private knownGitConfig: Promise<GitConfig> | undefined;

  constructor(workspace: Workspace, authority: Authority) {
    this.workspace = workspace;
    this.authority = authority;
    this.folderName = workspace.folderName;
    this.files = new DraftFiles(workspace.root, workspace.git?.checkout.root ?? workspace.root);
    this.memory = new OverlaySnapshot(authority.snapshot);
    if (authority.ref || workspace.customBackend) this.stores.set(authority.ref, this.memory);
    this.state = this.routedState();
  }

  /** The path of a key in the work tree, for `files`. */
  pathOf(key: string): string {
    return `${this.folderName}/${key}`;
  }

  /** Later steps find the team in `.squad/`. Moving the files is the caller's job. */
  useSquadFolder(): void {
    this.folderName = '.squad';
    this.state = this.routedState();
  }

  /** Later steps find the team's definition where `link` says. Call it before any write to `state`. */
  useLink(link: TeamLink): void {
    this.workspace.plannedLink = link;
    this.state = this.routedState();
  }

  /** `config.json` as it stands in this draft, unchecked. */
  config(): Record<string, unknown> {
    const file = this.pathOf('config.json');
    const bytes = this.files.read(file);
    return bytes ? parseJson(file, bytes, z.record(z.string(), z.unknown())) : { version: 1 };
  }

  /** Sets keys of `config.json`, or removes those given as undefined. The others stay. */
  updateConfig(changes: Record<string, unknown>): void {
    const file = this.pathOf('config.json');
    const [text, before] = [this.files.text(file), this.config()];
    const after = formatJson({ ...before, ...changes });
    if (text === undefined || after !== formatJson(before))
      this.files.write(file, withNewlinesOf(text ?? '', after));
  }

  /** The tree of a state ref, unchecked and unrouted. What is `set` in it becomes one commit on that ref. */
  async store(ref: RefName | undefined): Promise<OverlaySnapshot> {
    if (!this.stores.has(ref)) {
      if (!ref) throw new MissingError('This needs the custom backend that the team was opened with.');
      this.stores.set(
        ref,
        new OverlaySnapshot(await TreeSnapshot.at(this.workspace.requireGit(ref), await this.ref(ref))),
      );
    }
    return this.stores.get(ref)!;
  }

  async ref(name: RefName): Promise<ObjectId | undefined> {
    return this.refs.has(name)
      ? this.refs.get(name)!.after
      : this.workspace.requireGit(name).resolveRef(name);
  }

  /** Points a ref at an existing object, or deletes it. Refs move in the order given, before any `store` commit. */
  async setRef(name: RefName, after: ObjectId | undefined): Promise<void> {
    this.refs.set(name, { ...(this.refs.get(name) ?? { name, before: await this.ref(name) }), after });
  }

  /** Git's configuration before this plan. */
  gitConfig(): Promise<GitConfig> {
    return (this.knownGitConfig ??= this.workspace.requireGit('Git configuration').config());
  }

  /** Sets or removes a value in the repository's own configuration. */
  async setGitConfig(key: string, after: string | undefined): Promise<void> {
    this.configEdits.set(key, { key, before: (await this.gitConfig()).local(key), after });
  }

  async finish(options: WriteOptions & { message: string }): Promise<Plan> {
    await checkedRevisions(this.state.written.base, this.state.written.changes, options);
    const state: StateEdit[] = [];
    for (const [ref, { base, changes }] of this.stores) {
      const edits = await Promise.all(
        Array.from(changes, async ([key, after]) => ({ ref, key, before: await base.readKey(key), after })),
      );
      for (const edit of edits) if (!sameBytes(edit.before, edit.after)) state.push(edit);
    }
    const files = this.files.changes().map((edit) => ({ ...edit, key: this.memoryKeyOf(edit.path) }));
    return {
      message: options.message,
      agent: options.agent,
      refs: [...this.refs.values()].filter(({ before, after }) => before !== after),
      state,
      gitConfig: [...this.configEdits.values()].filter(({ before, after }) => before !== after),
      files,
      commit: await this.planCommit?.(files),
      move: this.move,
    };
  }

  private routedState(): DraftState {
    const routes = new TeamRoutes(
      this.workspace,
      this.authority,
      resolvePath(this.workspace.root, this.folderName),
    );
    return new DraftState(routes, this.files, this.memory);
  }

  private memoryKeyOf(file: string): Key | undefined {
    const { root, dir, privateDir } = this.workspace;
    const absolute = resolvePath(root, file);
    const folder = [resolvePath(root, this.folderName), dir, privateDir].find((candidate) =>
      isInside(candidate, absolute),
    );
    const key = folder && (relativePath(folder, absolute) as Key);
    return key && ['memory', 'logs'].includes(classOf(key)) ? key : undefined;
  }
}

import * as path from 'node:path';
import { MissingError, RefusedError, UsageError } from '../errors.ts';
import { replaceFile, statWithoutLinks } from '../files.ts';
import type { Content } from '../text.ts';
import type { Authority } from './authority.ts';
import { parseKey, type Key } from './key.ts';
import { OverlaySnapshot, type ChangeSet } from './overlay-snapshot.ts';
import { classOf } from './ownership.ts';
import type { Snapshot } from './snapshot.ts';
import { appended, StateBackend, type WriteOptions } from './state-backend.ts';
import { takeInStrays } from './strays.ts';
import { TeamRoutes } from './team-routes.ts';
import type { Workspace } from './workspace.ts';
import { WorktreeBackend } from './worktree-backend.ts';

type Compute = (snapshot: Snapshot) => Promise<ChangeSet>;

/** The key that a write is about, if it is about one: then only that key is checked for a stray. */
type Options = WriteOptions & { onlyKey?: Key };

interface Batch {
  options: Options;
  computes: Compute[];
  /** Each write's own failure, by position. */
  done: Promise<Map<number, unknown>>;
}

/** The whole team behind the backend contract. Its writes are not journaled, so `squad undo` passes over them. */
export class TeamState extends StateBackend {
  readonly name = 'team';
  private readonly workspace: Workspace;
  private waiting: Batch | undefined;

  constructor(workspace: Workspace) {
    super();
    this.workspace = workspace;
  }

  /** The authority, after the strays among `onlyKey` (or among all keys) have been taken in. */
  async sweptAuthority(onlyKey?: Key): Promise<Authority> {
    const { workspace } = this;
    const authority = await workspace.authority();
    if (workspace.config.stateLocation === 'external') {
      throw new MissingError(
        'Upstream Squad keeps this team outside the repository. Run "squad upgrade" to take it in.',
      );
    }
    const changed =
      authority.ref && !workspace.caller.dryRun && (await takeInStrays(workspace, authority, onlyKey));
    return changed ? workspace.authority() : authority;
  }

  async snapshot(onlyKey?: Key): Promise<Snapshot> {
    const authority = await this.sweptAuthority(onlyKey);
    return new TeamRoutes(this.workspace, authority).view(authority.snapshot);
  }

  override async read(key: string): Promise<Buffer | undefined> {
    return (await this.snapshot(parseKey(key))).read(key);
  }

  override async append(key: string, content: Content, options?: WriteOptions): Promise<void> {
    const scoped: Options = { message: `Append to ${key}`, ...options, onlyKey: parseKey(key) };
    return this.transact(
      async (snapshot) => ({ [key]: appended(await snapshot.read(key), content) }),
      scoped,
    );
  }

  /** Writes that wait for the lock together, and say the same about themselves, become one commit. */
  async commit(compute: Compute, options: Options): Promise<void> {
    const { workspace } = this;
    if (workspace.caller.dryRun) throw new UsageError('A dry run cannot write to the state directly.');
    const reentered = workspace.lock.isHeld;
    let batch = reentered ? undefined : this.waiting;
    if (!batch || JSON.stringify(batch.options) !== JSON.stringify(options)) {
      const computes: Compute[] = [];
      const stopGrowing = (): void => {
        if (this.waiting?.computes === computes) this.waiting = undefined;
      };
      const run = async (): Promise<Map<number, unknown>> => {
        const authority = await this.sweptAuthority(options.onlyKey);
        stopGrowing();
        return this.commitTogether(authority, computes, options);
      };
      batch = { options, computes, done: workspace.exclusive(run).finally(stopGrowing) };
      if (!reentered) this.waiting = batch;
    }
    const position = batch.computes.push(compute) - 1;
    const failures = await batch.done;
    if (failures.has(position)) throw failures.get(position);
  }

  private async commitTogether(
    authority: Authority,
    computes: Compute[],
    options: Options,
  ): Promise<Map<number, unknown>> {
    const routes = new TeamRoutes(this.workspace, authority);
    const failures = new Map<number, unknown>();
    let byFolder = new Map<string | undefined, Map<Key, Buffer | undefined>>();
    await authority.backend.commit(async (memory) => {
      const overlay = new OverlaySnapshot(routes.view(memory));
      failures.clear();
      byFolder = new Map();
      for (const [position, compute] of computes.entries()) {
        try {
          const changes = await compute(overlay);
          const inFolder = byFolder.getOrInsert(onlyFolder(routes, changes), new Map());
          for (const [key, content] of changes) {
            overlay.set(key, content);
            inFolder.set(key, content);
          }
        } catch (error) {
          failures.set(position, error);
        }
      }
      return byFolder.get(undefined) ?? new Map();
    }, options);
    for (const [folder, changes] of byFolder) {
      if (!folder) continue;
      for (const [key, content] of changes) if (content) ignoreIfPrivate(folder, key);
      await new WorktreeBackend(folder, this.workspace.controlDir).commit(async () => changes);
    }
    return failures;
  }
}

function onlyFolder(routes: TeamRoutes, changes: ChangeSet): string | undefined {
  const folders = new Set(Array.from(changes.keys(), (key) => routes.folderToWrite(key)));
  if (folders.size > 1)
    throw new RefusedError(
      'One transaction cannot change both the backend and plain files. Split it in two.',
    );
  return [...folders][0];
}

/** The ignore file that keeps a private key out of commits, whatever the project's own rules are. */
export function privateIgnoreFile(key: Key): string | undefined {
  return classOf(key) === 'private' ? `${/^(casting\/)?[^/]+/.exec(key)![0]}/.gitignore` : undefined;
}

function ignoreIfPrivate(folder: string, key: Key): void {
  const ignoreFile = privateIgnoreFile(key);
  if (ignoreFile && !statWithoutLinks(folder, ignoreFile)) replaceFile(path.join(folder, ignoreFile), '*\n');
}

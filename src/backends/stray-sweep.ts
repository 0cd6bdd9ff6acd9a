import * as fs from 'node:fs';
import * as path from 'node:path';
import { hasCode, messageOf, RefusedError, UsageError } from '../errors.ts';
import { readIfPresent, statOf } from '../files.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId } from '../git/repository.ts';
import { ignoredAmong, readStages } from '../git/user-branch.ts';
import type { Authority } from './authority.ts';
import { committedEdits, trackedFolder } from './committed-memory.ts';
import { FolderSnapshot } from './folder-snapshot.ts';
import { Intake } from './intake.ts';
import type { Key } from './key.ts';
import { MARKER_KEY } from './marker.ts';
import { classOf } from './ownership.ts';
import { dueRetiredStrays, retire } from './retired-strays.ts';
import { readStrayRecord, writeStrayRecord, type StrayRecord } from './stray-record.ts';
import type { Workspace } from './workspace.ts';

const UPSTREAM_IGNORE_BLOCK = '# Squad: state owned by squad-state branch';

/** One pass over strays, under the write lock. What cannot be taken in stays where it is, with a warning. */
export class StraySweep {
  readonly left: Key[] = [];
  private readonly workspace: Workspace;
  private readonly git: GitRepository;
  private readonly authority: Authority;
  private readonly record: StrayRecord;
  private readonly intake: Intake;

  constructor(workspace: Workspace, git: GitRepository, authority: Authority) {
    this.workspace = workspace;
    this.git = git;
    this.authority = authority;
    this.record = readStrayRecord(workspace, authority);
    this.intake = new Intake(git, authority, this.record);
  }

  /** `strays` gives the version of each to record. */
  async run(strays: Map<Key, string>): Promise<void> {
    const head = await this.git.resolve('HEAD');
    if (head && !this.record.searched.includes(head)) await this.takeCommitted(head);
    // A checkout writes files before it writes the index, and meanwhile they only look untracked.
    const gitIsWriting = fs.existsSync(path.join(this.git.checkout.gitDir, 'index.lock'));
    if (strays.size > 0 && !gitIsWriting) await this.takeFiles(strays);
    await this.takeLateWrites();
    writeStrayRecord(this.workspace, this.record);
  }

  private async takeCommitted(head: ObjectId): Promise<void> {
    const query = { head, shareLogs: this.authority.shareLogs, record: this.record };
    for (const { key, before, after } of await committedEdits(this.workspace, this.git, query)) {
      await this.attempt(key, `The committed ${this.nameOf(key)} (blob ${after.slice(0, 12)})`, async () =>
        this.intake.take(key, (await this.intake.blob(after))!, await this.intake.blob(before)),
      );
    }
  }

  private async takeFiles(strays: Map<Key, string>): Promise<void> {
    const { workspace, git } = this;
    const folder = trackedFolder(workspace);
    const [index, ignored] = await Promise.all([
      readStages(git, folder),
      ignoredAmong(
        git,
        Array.from(strays.keys(), (key) => `${folder}/${key}`),
      ),
    ]);
    for (const [key, version] of strays) {
      const file = `${folder}/${key}`;
      await this.attempt(key, this.nameOf(key), async () => {
        if (index.get(file) && !index.get(file)![0])
          throw new RefusedError('It has a merge conflict. Run "squad doctor --fix".');
        if (ignored.has(file) && !this.isSharedThoughIgnored(key))
          throw new RefusedError(
            `Git ignores it. To share it, pass its text to "squad state append ${key}" and delete it.`,
          );
        const committed = await git.resolve(`HEAD:${file}`);
        const base = (await this.leftBehindByUpstream(key)) ? undefined : await this.intake.blob(committed);
        const stats = await this.takeFile(workspace.dir, key, base);
        if (committed) this.record.files[key] = version;
        else if (stats && !index.has(file)) retire(workspace, workspace.dir, key, stats);
      });
    }
  }

  private async takeLateWrites(): Promise<void> {
    for (const { key, folder, changed } of dueRetiredStrays(this.workspace)) {
      if (!changed) fs.rmSync(folder, { recursive: true, force: true });
      else
        await this.attempt(key, path.join(folder, key), async () => {
          const stats = await this.takeFile(folder, key);
          if (stats) retire(this.workspace, folder, key, stats);
        });
    }
  }

  /** Gives the file's stats from before it was read. */
  private async takeFile(folder: string, key: Key, base?: Buffer): Promise<fs.Stats | undefined> {
    const stats = statOf(path.join(folder, key));
    const content = await new FolderSnapshot(folder).readKey(key);
    if (content) await this.intake.take(key, content, base);
    return content && stats;
  }

  /** Upstream Squad's move to a git backend leaves most memory tracked, and absent from the state. */
  private async leftBehindByUpstream(key: Key): Promise<boolean> {
    const { snapshot } = this.authority;
    return !(await snapshot.readKey(MARKER_KEY)) && !(await snapshot.kindOf(key));
  }

  /** Upstream Squad's own rules ignore these, and say nothing about what the user wants kept private. */
  private isSharedThoughIgnored(key: Key): boolean {
    if (key.startsWith('decisions/inbox/') || classOf(key) === 'logs') return true;
    const rules = readIfPresent(path.join(this.workspace.root, '.gitignore'));
    return (
      /^(decisions|agents\/[^/]+\/history)\.md$/.test(key) && Boolean(rules?.includes(UPSTREAM_IGNORE_BLOCK))
    );
  }

  private async attempt(key: Key, name: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const isAboutFile =
        error instanceof RefusedError ||
        error instanceof UsageError ||
        hasCode(error, 'EACCES', 'EPERM', 'EBUSY');
      if (!isAboutFile) throw error;
      this.left.push(key);
      this.workspace.caller.warn(`${name} is left as it is, outside the team's memory. ${messageOf(error)}`);
    }
  }

  private nameOf(key: Key): string {
    return `${this.workspace.folderName}/${key}`;
  }
}

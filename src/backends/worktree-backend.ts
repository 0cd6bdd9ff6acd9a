import * as fs from 'node:fs';
import * as path from 'node:path';
import {
  readIfPresent,
  removeFile,
  replaceFile,
  stageFile,
  statWithoutLinks,
  unlessMissing,
} from '../files.ts';
import { FolderSnapshot } from './folder-snapshot.ts';
import type { ChangeSet } from './overlay-snapshot.ts';
import type { Snapshot } from './snapshot.ts';
import { StateBackend } from './state-backend.ts';
import { WriteLock } from './write-lock.ts';

/** A file and its staged content (null to delete it), both relative to the control folder. */
type Rename = [file: string, staged: string | null, keep: string];

/** Plain files. Writers take turns, and several files change together even across a crash. */
export class WorktreeBackend extends StateBackend {
  readonly name = 'local';
  private readonly files: FolderSnapshot;
  private readonly controlDir: string;
  private readonly lock: WriteLock;

  constructor(dir: string, controlDir: string = path.join(dir, '.cache')) {
    super();
    this.files = new FolderSnapshot(path.resolve(dir));
    this.controlDir = path.resolve(controlDir);
    this.lock = WriteLock.at(path.join(this.controlDir, 'lock'));
  }

  private get intentFile(): string {
    return path.join(this.controlDir, 'renames.json');
  }

  async snapshot(): Promise<Snapshot> {
    if (fs.existsSync(this.intentFile)) await this.lock.hold(async () => this.finishRenames());
    return this.files;
  }

  commit(compute: (snapshot: Snapshot) => Promise<ChangeSet>): Promise<void> {
    return this.lock.hold(async () => {
      const renames = this.stage(await compute(await this.snapshot()));
      if (renames.length <= 1) return this.rename(renames);
      // From here on the change has happened: whoever comes next finishes it.
      replaceFile(this.intentFile, JSON.stringify(renames));
      this.finishRenames();
    });
  }

  private stage(changes: ChangeSet): Rename[] {
    const { dir } = this.files;
    const portable = (file: string): string => path.relative(this.controlDir, file);
    const renames: Rename[] = [];
    try {
      for (const [key, content] of changes) {
        statWithoutLinks(dir, key);
        const file = path.join(dir, key);
        renames.push([portable(file), content ? portable(stageFile(file, content)) : null, portable(dir)]);
      }
    } catch (error) {
      for (const [, staged] of renames) if (staged) fs.rmSync(path.resolve(this.controlDir, staged));
      throw error;
    }
    return renames;
  }

  private finishRenames(): void {
    const intent = readIfPresent(this.intentFile);
    if (!intent) return;
    this.rename(JSON.parse(intent.toString()) as Rename[]);
    fs.unlinkSync(this.intentFile);
  }

  private rename(renames: readonly Rename[]): void {
    const absolute = (file: string): string => path.resolve(this.controlDir, file);
    for (const [file, staged, keep] of renames) {
      if (staged) unlessMissing(() => fs.renameSync(absolute(staged), absolute(file)));
      else removeFile(absolute(file), absolute(keep));
    }
  }
}

import { parseKey, type Key } from '../backends/key.ts';
import { OverlaySnapshot } from '../backends/overlay-snapshot.ts';
import { Snapshot, type Child, type StoredFile } from '../backends/snapshot.ts';
import { appended } from '../backends/state-backend.ts';
import type { TeamRoutes } from '../backends/team-routes.ts';
import { privateIgnoreFile } from '../backends/team-state.ts';
import { resolvePath } from '../files.ts';
import { toBytes, type Content } from '../text.ts';
import type { DraftFiles } from './draft-files.ts';

/** The team by key, as it would be after a plan's steps so far. Each key goes to the place that owns it. */
export class DraftState extends Snapshot {
  /** The keys written here, over what the team held before. They get the checks of the write path. */
  readonly written: OverlaySnapshot;
  private readonly routes: TeamRoutes;
  private readonly draftFiles: DraftFiles;
  private readonly memory: OverlaySnapshot;
  private readonly view: Snapshot;

  constructor(routes: TeamRoutes, files: DraftFiles, memory: OverlaySnapshot) {
    super();
    this.routes = routes;
    this.draftFiles = files;
    this.memory = memory;
    this.view = routes.view(memory, (folder) => files.view(folder));
    this.written = new OverlaySnapshot(routes.view(memory.base, (folder) => files.view(folder).base));
  }

  readKey(key: Key): Promise<Buffer | undefined> {
    return this.view.readKey(key);
  }

  children(folder: Key): Promise<Child[]> {
    return this.view.children(folder);
  }

  override kindOf(key: Key): Promise<Child['kind'] | undefined> {
    return this.view.kindOf(key);
  }

  override files(folder?: string): Promise<StoredFile[]> {
    return this.view.files(folder);
  }

  write(key: string, content: Content): void {
    this.set(parseKey(key), toBytes(content));
  }

  /** Adds no newline of its own. */
  async append(key: string, content: Content): Promise<void> {
    this.write(key, appended(await this.read(key), content));
  }

  delete(key: string): void {
    this.set(parseKey(key), undefined);
  }

  private set(key: Key, content: Buffer | undefined): void {
    const folder = this.routes.folderToWrite(key);
    this.written.set(key, content);
    if (!folder) return this.memory.set(key, content);
    if (!content) return this.draftFiles.remove(resolvePath(folder, key));
    this.draftFiles.write(resolvePath(folder, key), content);
    const ignoreFile = privateIgnoreFile(key);
    if (ignoreFile && !this.draftFiles.read(resolvePath(folder, ignoreFile)))
      this.draftFiles.write(resolvePath(folder, ignoreFile), '*\n');
  }
}

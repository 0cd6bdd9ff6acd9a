import { RefusedError } from '../errors.ts';
import { FolderSnapshot } from './folder-snapshot.ts';
import type { Authority } from './authority.ts';
import type { Key } from './key.ts';
import { placeOf } from './ownership.ts';
import { RoutedSnapshot } from './routed-snapshot.ts';
import type { Snapshot } from './snapshot.ts';
import type { Workspace } from './workspace.ts';

/** What a linked project keeps for itself; the rest of its definition is the linked team's. */
const PROJECT_KEYS = /^(config\.json|upstream\.json|\.[^/]+)$|^templates\//;

/** Says where each key of a team is, for one choice of backend. */
export class TeamRoutes {
  readonly dir: string;
  private readonly privateDir: string;
  private readonly linkedDir: string | undefined;
  private readonly shareLogs: boolean;
  private readonly memoryIsFiles: boolean;

  constructor(workspace: Workspace, authority: Authority, dir: string = workspace.dir) {
    const { link } = workspace;
    this.dir = dir;
    this.privateDir = workspace.privateDir === workspace.dir ? dir : workspace.privateDir;
    this.linkedDir = link.kind === 'linked' ? link.dir : undefined;
    this.shareLogs = authority.shareLogs;
    this.memoryIsFiles = !authority.ref && !workspace.customBackend;
  }

  /** The folder that holds `key` as a plain file, or undefined if a backend holds it some other way. */
  folderOf(key: Key): string | undefined {
    const place = placeOf(key, this.shareLogs);
    if (place === 'backend') return this.memoryIsFiles ? this.dir : undefined;
    if (place === 'private') return this.privateDir;
    return this.linkedDir && !PROJECT_KEYS.test(key) ? this.linkedDir : this.dir;
  }

  folderToWrite(key: Key): string | undefined {
    const folder = this.folderOf(key);
    if (folder && folder === this.linkedDir)
      throw new RefusedError(`${key} belongs to the linked team. Change it in ${folder}.`);
    return folder;
  }

  /** Every key as one snapshot, given the backend's. */
  view(
    memory: Snapshot,
    open: (folder: string) => Snapshot = (folder) => new FolderSnapshot(folder),
  ): Snapshot {
    const folders = new Map(
      [...new Set([this.dir, this.privateDir, this.linkedDir ?? this.dir])].map((folder) => [
        folder,
        open(folder),
      ]),
    );
    return new RoutedSnapshot(
      [...(this.memoryIsFiles ? [] : [memory]), ...folders.values()],
      (key) => folders.get(this.folderOf(key) ?? '') ?? memory,
    );
  }
}

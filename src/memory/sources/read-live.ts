import { FolderSnapshot } from '../../backends/folder-snapshot.ts';
import { resolveStoredPath } from '../../backends/linked-team.ts';
import { teamFolderAt } from '../../backends/locate-team.ts';
import { OverlaySnapshot } from '../../backends/overlay-snapshot.ts';
import { Snapshot, type Child } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { MissingError } from '../../errors.ts';
import { readOtherTeam } from './other-team.ts';
import { INHERITED_KEYS, PartialSnapshot } from './partial-snapshot.ts';
import { copyFolder, type Upstream } from './upstream-list.ts';

/** What a local or export upstream offers now. Throws if it cannot be read. */
export async function readLive(workspace: Workspace, { type, source }: Upstream): Promise<Snapshot> {
  const place = resolveStoredPath(workspace, source);
  if (type === 'export') {
    const snapshot = new OverlaySnapshot(new EmptySnapshot());
    const { readExport } = await import('./export-file.ts');
    for (const [key, content] of readExport(place).files) snapshot.set(key, content);
    return new PartialSnapshot(snapshot, INHERITED_KEYS);
  }
  const dir = teamFolderAt(place);
  if (!dir) throw new MissingError(`There is no team at ${source}.`);
  return new PartialSnapshot(await readOtherTeam(dir), INHERITED_KEYS);
}

/** The copy that the last "upstream add" or "upstream sync" took, if this clone has one. */
export async function readCopy({ privateDir }: Workspace, name: string): Promise<Snapshot | undefined> {
  if (!(await new FolderSnapshot(privateDir).exists(copyFolder(name)))) return undefined;
  return new PartialSnapshot(new FolderSnapshot(`${privateDir}/${copyFolder(name)}`), INHERITED_KEYS);
}

class EmptySnapshot extends Snapshot {
  async readKey(): Promise<undefined> {
    return undefined;
  }

  async children(): Promise<Child[]> {
    return [];
  }
}

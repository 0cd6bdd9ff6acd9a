import * as fs from 'node:fs';
import * as path from 'node:path';
import { gitAuthority } from '../../backends/authority.ts';
import { parseConfig } from '../../backends/config.ts';
import { FolderSnapshot } from '../../backends/folder-snapshot.ts';
import { placeOf } from '../../backends/ownership.ts';
import { RoutedSnapshot } from '../../backends/routed-snapshot.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import { relativePath } from '../../files.ts';
import { findCheckout } from '../../git/find-checkout.ts';
import { GitRepository } from '../../git/git-repository.ts';

/** One set of git processes for each repository, however often a long-lived server reads it. */
const repositories = new Map<string, GitRepository>();

/** The team in the folder `dir`, from whichever backend it uses. Nothing is written or fetched there. */
export async function readOtherTeam(dir: string): Promise<Snapshot> {
  const files = new FolderSnapshot(dir);
  const config = parseConfig(path.join(dir, 'config.json'), await files.read('config.json'));
  const root = path.dirname(fs.realpathSync.native(dir));
  const checkout = repositories.get(root)?.checkout ?? (await findCheckout(root));
  if (checkout && !repositories.has(root)) repositories.set(root, new GitRepository(checkout));
  const authority = await gitAuthority({
    git: repositories.get(root),
    config,
    controlDir: path.join(checkout?.commonDir ?? root, 'squad'),
    teamPath: checkout ? relativePath(checkout.root, root) : '',
    readOnly: true,
  });
  return authority ? withMemory(files, authority.snapshot) : files;
}

export function withMemory(definition: Snapshot, memory: Snapshot): Snapshot {
  return new RoutedSnapshot([definition, memory], (key) =>
    placeOf(key, false) === 'backend' ? memory : definition,
  );
}

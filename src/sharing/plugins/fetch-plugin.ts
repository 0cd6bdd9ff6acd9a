import * as fs from 'node:fs';
import * as path from 'node:path';
import { FolderSnapshot } from '../../backends/folder-snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { MissingError, ProcessError, UsageError } from '../../errors.ts';
import { publicUrl } from '../../git/remote-source.ts';
import { findEntry } from '../../git/tree.ts';
import { sourceName } from '../../memory/sources/upstream-list.ts';
import { isExecutable } from '../executable.ts';
import { readFolder } from '../read-folder.ts';
import { findNamed, nameFor, requireNamed } from '../source.ts';
import { storedPath, typedPath } from '../stored-path.ts';
import { readBundle, type Bundle } from './bundle.ts';
import { pluginFolders } from './catalog.ts';
import { readManifest } from './manifest.ts';
import {
  NO_MARKETPLACES,
  readMarketplaces,
  requireMarketplace,
  withMarketplace,
  type Marketplace,
} from './marketplaces.ts';

export interface FetchedPlugin {
  bundle: Bundle;
  origin: { marketplace?: string; source: string; commit?: string };
}

/** `wanted` is `marketplace/plugin`, a name that one marketplace has, or the path of a folder. */
export async function fetchPlugin(workspace: Workspace, wanted: string): Promise<FetchedPlugin> {
  if (/^(?:\.\.?|~)(?:[\\/]|$)/.test(wanted) || path.isAbsolute(wanted)) return fromFolder(workspace, wanted);
  const { marketplaces } = await readMarketplaces(await workspace.state.snapshot());
  const slash = wanted.lastIndexOf('/');
  const name = wanted.slice(slash + 1);
  const searched = slash < 0 ? marketplaces : [requireMarketplace(marketplaces, wanted.slice(0, slash))];
  if (searched.length === 0)
    throw new MissingError(`There is no marketplace to install from. ${NO_MARKETPLACES}`);
  const results = await Promise.all(
    searched.map((marketplace) => fromMarketplace(workspace, marketplace, name, searched.length === 1)),
  ).catch((error: unknown) => {
    // The one that cannot be read may have the plugin that was meant.
    if (searched.length === 1 || !(error instanceof ProcessError)) throw error;
    throw new ProcessError(
      `${error.message}\nTo install from another marketplace, name it: MARKETPLACE/${name}.`,
    );
  });
  const found = results.filter((result) => result !== undefined);
  if (found.length > 1)
    throw new UsageError(
      `Several marketplaces have it. Choose from: ${found.map(({ origin }) => `${origin.marketplace}/${name}`).join(', ')}.`,
    );
  if (!found[0]) throw new MissingError(`No marketplace has a plugin "${name}". Try "squad plugin search".`);
  return found[0];
}

function fromMarketplace(
  workspace: Workspace,
  marketplace: Marketplace,
  name: string,
  required: boolean,
): Promise<FetchedPlugin | undefined> {
  return withMarketplace(workspace, marketplace, async (snapshot, objects) => {
    const plugins = await pluginFolders(snapshot);
    const plugin = required
      ? requireNamed(plugins, name, 'plugin', `${marketplace.name} has none.`)
      : findNamed(plugins, name);
    return (
      plugin && {
        bundle: await readBundle(plugin.name, {
          contents: await readFolder(snapshot, plugin.folder),
          isExecutable: async (file) =>
            (await findEntry(objects, snapshot.tree, `${plugin.folder}/${file}`))?.mode === '100755',
        }),
        origin: {
          marketplace: marketplace.name,
          source: publicUrl(marketplace.source),
          commit: snapshot.commit,
        },
      }
    );
  });
}

async function fromFolder({ root }: Workspace, typed: string): Promise<FetchedPlugin> {
  const folder = typedPath(typed);
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new MissingError(`${typed} is not a folder.`);
  const contents = await readFolder(new FolderSnapshot(folder));
  // Outside a marketplace, many plugins may be in a folder called `plugin` or `dist`.
  const { id } = await readManifest((file) => contents.get(file));
  const name = sourceName.safeParse(id).data ?? nameFor(folder, undefined);
  return {
    bundle: await readBundle(name, {
      contents,
      isExecutable: (file) => isExecutable(path.join(folder, file)),
    }),
    origin: { source: storedPath(root, typed) },
  };
}

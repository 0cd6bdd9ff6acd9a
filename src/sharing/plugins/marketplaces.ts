import * as fs from 'node:fs';
import * as path from 'node:path';
import * as z from 'zod/mini';
import type { Snapshot } from '../../backends/snapshot.ts';
import { TreeSnapshot } from '../../backends/tree-snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { RefusedError, UsageError } from '../../errors.ts';
import { checkRef, publicUrl, withRemoteSource } from '../../git/remote-source.ts';
import type { ObjectReader } from '../../git/repository.ts';
import { defineOperation } from '../../operation.ts';
import { parseJson } from '../../text.ts';
import { change } from '../../transaction/change.ts';
import { writeJson } from '../json-file.ts';
import { findNamed, gitAddress, isPath, nameFor, requireNamed, storedSource } from '../source.ts';
import { typedPath } from '../stored-path.ts';

const KEY = 'plugins/marketplaces.json';
export const NO_MARKETPLACES = 'Register one with "squad plugin marketplace add OWNER/REPO".';

const marketplaceSchema = z.looseObject({
  name: z.string(),
  source: z.string(),
  ref: z.optional(z.string()),
  added_at: z.optional(z.string()),
});
const listSchema = z.looseObject({ marketplaces: z._default(z.array(marketplaceSchema), []) });

export type Marketplace = z.infer<typeof marketplaceSchema>;

export async function readMarketplaces(snapshot: Snapshot): Promise<z.infer<typeof listSchema>> {
  const bytes = await snapshot.read(KEY);
  return bytes ? parseJson(KEY, bytes, listSchema) : { marketplaces: [] };
}

export function requireMarketplace(marketplaces: Marketplace[], name: string): Marketplace {
  return (
    marketplaces.find(({ source }) => source === name) ??
    requireNamed(marketplaces, name, 'marketplace', NO_MARKETPLACES)
  );
}

/** Lets `use` read the marketplace's newest commit. */
export function withMarketplace<T>(
  workspace: Workspace,
  { name, source, ref }: Marketplace,
  use: (snapshot: TreeSnapshot, objects: ObjectReader) => Promise<T>,
): Promise<T> {
  workspace.caller.progress(`Fetching ${name}`);
  return withRemoteSource(gitAddress(workspace, source), async ({ objects, fetch }) =>
    use(await TreeSnapshot.at(objects, await fetch(ref)), objects),
  );
}

/** Uses no network. Adding the same source again changes nothing. */
export const addMarketplace = defineOperation(
  z.object({ source: z.string(), name: z.optional(z.string()), ref: z.optional(z.string()) }),
  async (workspace, { source: typed, name: chosen, ref }): Promise<Marketplace> => {
    if (ref !== undefined) checkRef(ref);
    const source = storedSource(workspace, typed);
    if (isPath(source) && !['.git', 'HEAD'].some((mark) => fs.existsSync(path.join(typedPath(typed), mark))))
      throw new UsageError(
        `${typed} is not a git repository, which a marketplace is. To use one plugin's folder, run "squad plugin install ./FOLDER".`,
      );
    const name = nameFor(isPath(source) ? typedPath(typed) : source, chosen);
    return change(workspace, { message: `Add the marketplace ${name}` }, async (draft) => {
      const list = await readMarketplaces(draft.state);
      const present = findNamed(list.marketplaces, name);
      if (present?.source === source && present.ref === ref) return present;
      if (present)
        throw new RefusedError(
          `There is already a marketplace "${name}". Remove it, or choose another --name.`,
        );
      const added = { name, source, ref, added_at: new Date().toISOString() };
      await writeJson(draft, KEY, { ...list, marketplaces: [...list.marketplaces, added] });
      return added;
    });
  },
);

/** The plugins that came from it stay installed. */
export const removeMarketplace = defineOperation(
  z.object({ name: z.string() }),
  (workspace, { name }): Promise<Marketplace> =>
    change(workspace, { message: `Remove the marketplace ${publicUrl(name)}` }, async (draft) => {
      const list = await readMarketplaces(draft.state);
      const removed = requireMarketplace(list.marketplaces, name);
      await writeJson(draft, KEY, {
        ...list,
        marketplaces: list.marketplaces.filter((other) => other !== removed),
      });
      return shown(removed);
    }),
);

export const listMarketplaces = defineOperation(z.object({}), async (workspace): Promise<Marketplace[]> =>
  (await readMarketplaces(await workspace.state.snapshot())).marketplaces.map(shown),
);

function shown(marketplace: Marketplace): Marketplace {
  return { ...marketplace, source: publicUrl(marketplace.source) };
}

import * as z from 'zod/mini';
import { parseKey } from '../../backends/key.ts';
import { planClients } from '../../clients/plan-clients.ts';
import { MissingError } from '../../errors.ts';
import { defineOperation } from '../../operation.ts';
import { change } from '../../transaction/change.ts';
import type { Draft } from '../../transaction/draft.ts';
import { writeJson } from '../json-file.ts';
import { isPluginKey } from './bundle.ts';
import { planEntryRemoval } from './entries.ts';
import {
  findInstalled,
  hashOf,
  INSTALLED_KEY,
  readInstalledPlugins,
  type InstalledPlugin,
} from './installed.ts';
import { agentOf, planMemberRemoval } from './members.ts';

export interface PluginRemoval {
  removed: string[];
  /** Edited since the install, or the charter of an agent that has a history by now. */
  kept: string[];
}

export const removePlugin = defineOperation(
  z.object({ name: z.string() }),
  (workspace, { name }): Promise<PluginRemoval> =>
    change(workspace, { message: `Remove the plugin ${name}` }, async (draft) => {
      const list = await readInstalledPlugins(draft.state);
      const plugin = findInstalled(list.plugins, name);
      if (!plugin) throw new MissingError(`No plugin "${name}" is installed. See "squad plugin list".`);
      await planEntryRemoval(draft, plugin.entries);
      const removal = await planFileRemoval(draft, plugin.files);
      await writeJson(draft, INSTALLED_KEY, {
        ...list,
        plugins: list.plugins.filter((other) => other !== plugin),
      });
      if (removal.removed.some(agentOf)) await planClients(draft, {});
      return removal;
    }),
);

export async function planFileRemoval(draft: Draft, files: InstalledPlugin['files']): Promise<PluginRemoval> {
  const removal: PluginRemoval = { removed: [], kept: [] };
  for (const { target, sha256 } of files) {
    const key = parseKey(target);
    const [present, id] = [await draft.state.readKey(key), agentOf(key)];
    // Anyone can edit the record, so it cannot have just any file removed.
    if (!present || !isPluginKey(key)) continue;
    if (hashOf(present) !== sha256 || (id && (await draft.state.exists(`agents/${id}/history.md`)))) {
      removal.kept.push(key);
      continue;
    }
    if (id) await planMemberRemoval(draft, id);
    draft.state.delete(key);
    removal.removed.push(key);
  }
  return removal;
}

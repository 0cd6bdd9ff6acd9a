import * as path from 'node:path';
import * as z from 'zod/mini';
import type { Key } from '../backends/key.ts';
import { listing, RefusedError } from '../errors.ts';
import { readExport } from '../memory/sources/export-file.ts';
import { parseUpstreamList, UPSTREAM_LIST } from '../memory/sources/upstream-list.ts';
import { defineOperation } from '../operation.ts';
import { adapted, planMissingFiles } from '../sharing/adapt-import.ts';
import { isExecutableKey, planExecutable } from '../sharing/executable.ts';
import { summaryOf, teamKeys, type TeamSummary } from '../sharing/export-team.ts';
import { planImportedConfig } from '../sharing/import-config.ts';
import { portableKeys } from '../sharing/portable-keys.ts';
import { planSyncHold } from '../sync/hold.ts';
import { planCastingUpgrade } from '../team/casting/index.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { planInstall } from './install.ts';

export interface Imported extends TeamSummary {
  /** The folder that holds the team that was replaced. */
  archive?: string;
  /** Whether hooks now hold the memory back until `squad sync`. */
  held: boolean;
}

const input = z.object({
  file: z.string(),
  force: z.optional(z.boolean()),
  verbatim: z.optional(z.boolean()),
  allowSecret: z.optional(z.boolean()),
});

export const importTeam = defineOperation(
  input,
  async (workspace, { file, force, verbatim, allowSecret }): Promise<Imported> => {
    const exported = readExport(file);
    const { files, executable } = exported;
    parseUpstreamList(files.get(UPSTREAM_LIST as Key));
    if (workspace.link.kind === 'linked')
      throw new RefusedError(
        'This project is linked to another team. Import there, or run "squad link --remove" first.',
      );
    const [source, time] = [path.basename(file).replace(/\.json$/i, ''), new Date().toISOString()];

    return change(workspace, { message: `Import the team from ${source}`, allowSecret }, async (draft) => {
      const present = await teamKeys(draft.state, draft.authority.shareLogs);
      const replaces = present.some((key) => key !== 'config.json');
      if (replaces && !force)
        throw new RefusedError(
          `A team already exists in ${workspace.dir}. Add --force to archive and replace it.`,
        );
      const archive = replaces ? await planArchive(draft, present, time) : undefined;

      if (draft.authority.backend.name === 'two-layer') {
        const { planPresentNotes } = await import('../sharing/attached-notes.ts');
        await planPresentNotes(draft, exported);
      }
      const keys = portableKeys(files.keys(), present);
      const renamed = [...keys].filter(([key, as]) => key !== as).map(([key, as]) => `${key} → ${as}`);
      if (renamed.length > 0)
        workspace.caller.warn(
          listing(
            `Renamed so that every system can check them out (${renamed.length}):`,
            renamed.slice(0, 5),
          ),
        );
      for (const [key, as] of keys) {
        if (key === 'config.json') continue;
        const content = verbatim ? files.get(key)! : adapted(draft, key, files.get(key)!, { source, time });
        draft.state.write(as, content);
        if (as.startsWith('skills/')) planExecutable(draft, draft.pathOf(as), executable.has(key));
      }
      planImportedConfig(draft, files.get('config.json' as Key));
      await planMissingFiles(draft);
      if (!verbatim) await planCastingUpgrade(draft);
      await planInstall(draft);
      const held = draft.authority.ref !== undefined;
      if (held) planSyncHold(draft);
      return { ...summaryOf([...keys.values()]), archive, held };
    });
  },
);

/** Moves the team to a private folder, as plain files whatever its backend. Gives the folder. */
async function planArchive(draft: Draft, keys: Key[], time: string): Promise<string> {
  const archives = path.join(draft.workspace.privateDir, 'import-archive');
  const folder = path.join(archives, time.replace(/[:.]/g, '-'));
  draft.files.write(path.join(archives, '.gitignore'), '*\n');
  const contents = await Promise.all(keys.map((key) => draft.state.readKey(key)));
  keys.forEach((key, index) => {
    draft.files.write(path.join(folder, key), contents[index]!);
    if (isExecutableKey(draft.workspace, key)) planExecutable(draft, path.join(folder, key), true);
    if (key !== 'config.json' && !/^\.(squad|ai-team)\//.test(key)) draft.state.delete(key);
  });
  return folder;
}

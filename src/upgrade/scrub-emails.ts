import * as path from 'node:path';
import * as z from 'zod/mini';
import type { Key } from '../backends/key.ts';
import { classOf, isBulkFolder } from '../backends/ownership.ts';
import { MissingError } from '../errors.ts';
import { isInside, relativePath, statOf } from '../files.ts';
import { defineOperation } from '../operation.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { withoutEmails } from './emails.ts';

export interface Scrubbed {
  file: string;
  addresses: number;
}

/** Templates are Squad's own text, and casting is hashed and archived byte for byte. */
function isScrubbable(key: string): boolean {
  return classOf(key) !== 'owned' && !key.startsWith('casting/') && !isBulkFolder(key.split('/')[0]!);
}

/** Removes e-mail addresses from the team, on whichever backend, or from the files below `dir`. */
export const scrubEmails = defineOperation(
  z.object({ dir: z.optional(z.string()) }),
  async (workspace, { dir }): Promise<Scrubbed[]> => {
    const folder = dir === undefined ? workspace.dir : path.resolve(workspace.root, dir);
    // Nothing is added, so a secret that is there already must not stop it.
    const scrubbed = await change(
      workspace,
      { message: 'Scrub e-mail addresses', allowSecret: true },
      async (draft) => {
        const inTeam = folder === workspace.dir || isInside(workspace.dir, folder);
        const key = relativePath(workspace.dir, folder);
        if (inTeam && (key === '' || (await draft.state.kindOf(key as Key)) === 'folder'))
          return scrubTeam(draft, key);
        if (!statOf(folder)?.isDirectory()) throw new MissingError(`${folder} is not a directory.`);
        const files = draft.files.list(folder, (name) => path.posix.basename(name) !== 'node_modules');
        const paths = files.map((file) => relativePath(workspace.root, path.join(folder, file)));
        return planScrub(draft, paths);
      },
    );
    if (!workspace.caller.dryRun) (await import('../memory/search/forget.ts')).dropSearchIndex(workspace);
    return scrubbed;
  },
);

async function scrubTeam(draft: Draft, folder: string): Promise<Scrubbed[]> {
  const linked = draft.workspace.link.kind === 'linked';
  const files = (await draft.state.files(folder)).filter(
    ({ key }) => isScrubbable(key) && !(linked && classOf(key) === 'definition'),
  );
  // All are asked for at once, to spare a round trip to git for each.
  const contents = await Promise.all(files.map(({ key }) => draft.state.readKey(key)));
  return files.flatMap(({ key }, index) => {
    const { content, count } = withoutEmails(contents[index]!);
    if (count > 0) draft.state.write(key, content);
    return count > 0 ? [{ file: draft.pathOf(key), addresses: count }] : [];
  });
}

export function planScrub(draft: Draft, files: string[]): Scrubbed[] {
  return files.flatMap((file) => {
    const key = /^\.(?:squad|ai-team)\/(.+)/.exec(file)?.[1];
    if (key && !isScrubbable(key)) return [];
    const { content, count } = withoutEmails(draft.files.read(file)!);
    if (count > 0) draft.files.write(file, content);
    return count > 0 ? [{ file, addresses: count }] : [];
  });
}

import * as z from 'zod/mini';
import { childKey, type Key } from '../../backends/key.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { messageOf, MissingError } from '../../errors.ts';
import { describeSkill } from '../../memory/skills.ts';
import { sourceName } from '../../memory/sources/upstream-list.ts';
import { defineOperation } from '../../operation.ts';
import { plain } from '../../team/markdown/lines.ts';
import { oneLine, plainText } from '../../text.ts';
import { MANIFESTS, readManifest } from './manifest.ts';
import {
  NO_MARKETPLACES,
  readMarketplaces,
  requireMarketplace,
  withMarketplace,
  type Marketplace,
} from './marketplaces.ts';

export interface OfferedPlugin {
  marketplace: string;
  name: string;
  description: string;
  skills: string[];
}

const READ_BYTES = 4000;

/** Plugins are at the top of a marketplace. Those made for agent hosts keep them in one of these folders. */
const SHELVES = ['', 'plugins', 'skills'] as Key[];
const MARKS = [
  'charter.md',
  'agents',
  'skills',
  'SKILL.md',
  'decisions.md',
  ...MANIFESTS.map((file) => file.split('/')[0]!),
];

export async function pluginFolders(snapshot: Snapshot): Promise<{ name: string; folder: Key }[]> {
  const found = new Map<string, Key>();
  for (const shelf of SHELVES) {
    for (const { name, kind } of await snapshot.children(shelf)) {
      const folder = childKey(shelf, name);
      if (kind !== 'folder' || found.has(name) || !sourceName.safeParse(name).success) continue;
      if ((await snapshot.children(folder)).some((child) => MARKS.includes(child.name)))
        found.set(name, folder);
    }
  }
  return Array.from(found, ([name, folder]) => ({ name, folder }));
}

export const browseMarketplace = defineOperation(
  z.object({ name: z.string() }),
  async (workspace, { name }): Promise<OfferedPlugin[]> => {
    const { marketplaces } = await readMarketplaces(await workspace.state.snapshot());
    return offered(workspace, requireMarketplace(marketplaces, name));
  },
);

/** The plugins whose name, description or skills have every word. An unreachable marketplace is a warning. */
export const searchPlugins = defineOperation(
  z.object({ query: z.string() }),
  async (workspace, { query }): Promise<OfferedPlugin[]> => {
    const { marketplaces } = await readMarketplaces(await workspace.state.snapshot());
    if (marketplaces.length === 0)
      throw new MissingError(`There is no marketplace to search. ${NO_MARKETPLACES}`);
    const results = await Promise.allSettled(
      marketplaces.map((marketplace) => offered(workspace, marketplace, query.toLowerCase().split(/\s+/))),
    );
    const failures = results.filter((result) => result.status === 'rejected');
    if (failures.length === results.length) throw failures[0]!.reason;
    for (const { reason } of failures) workspace.caller.warn(messageOf(reason));
    return results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  },
);

function offered(
  workspace: Workspace,
  marketplace: Marketplace,
  words: string[] = [],
): Promise<OfferedPlugin[]> {
  return withMarketplace(workspace, marketplace, async (snapshot) => {
    const plugins = (await pluginFolders(snapshot)).map(
      async ({ name, folder }): Promise<OfferedPlugin[]> => {
        const read = (file: string): Promise<Buffer | undefined> => snapshot.readKey(childKey(folder, file));
        const children = await snapshot.list(childKey(folder, 'skills'));
        const skills = children.map((child) => child.replace(/\.md$/, ''));
        const aboutSkills = await Promise.all(
          children.map(async (child) => {
            const text = (await read(`skills/${child}/SKILL.md`)) ?? (await read(`skills/${child}`));
            return describeSkill(plainText(text?.subarray(0, READ_BYTES)));
          }),
        );
        const description = oneLine(plain((await describe(read)) || (aboutSkills[0] ?? '')));
        const searched = [name, description, ...skills, ...aboutSkills].join(' ').toLowerCase();
        if (!words.every((word) => searched.includes(word))) return [];
        return [{ marketplace: marketplace.name, name, description: description.slice(0, 200), skills }];
      },
    );
    return (await Promise.all(plugins)).flat();
  });
}

async function describe(read: (file: string) => Promise<Buffer | undefined>): Promise<string> {
  const { description } = await readManifest(read).catch(() => ({ description: 'Its manifest is damaged.' }));
  if (description) return description.slice(0, 1000);
  for (const file of ['README.md', 'SKILL.md', 'charter.md']) {
    const text = plainText((await read(file))?.subarray(0, READ_BYTES));
    const line =
      /^description: *["']?(\w.*?)["']?$/m.exec(text) ??
      /^(?!name:)(?:> *)?(\p{L}.*)/mu.exec(text) ??
      /^#+ (.+)/m.exec(text);
    if (line) return line[1]!;
  }
  return '';
}

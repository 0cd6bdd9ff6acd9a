import * as z from 'zod/mini';
import type { Key } from '../../backends/key.ts';
import { planClients } from '../../clients/plan-clients.ts';
import { RefusedError, UsageError } from '../../errors.ts';
import { defineOperation } from '../../operation.ts';
import { findMember, readRoster, requireMember } from '../../team/roster.ts';
import { plainText } from '../../text.ts';
import { change } from '../../transaction/change.ts';
import type { Draft } from '../../transaction/draft.ts';
import { planExecutable } from '../executable.ts';
import { writeJson } from '../json-file.ts';
import type { Bundle } from './bundle.ts';
import { decisionEntries, planEntries, planEntryRemoval, undated, type AddedEntry } from './entries.ts';
import { fetchPlugin } from './fetch-plugin.ts';
import {
  findInstalled,
  hashOf,
  INSTALLED_KEY,
  readInstalledPlugins,
  type InstalledPlugin,
} from './installed.ts';
import { agentOf, planMember } from './members.ts';
import { planFileRemoval } from './remove.ts';

export interface PluginInstall {
  name: string;
  commit?: string;
  /** The keys that were added or brought up to date. */
  written: string[];
  /** The team's own files, which the plugin's did not replace. */
  kept: string[];
  members: string[];
  decisions: number;
  seeded?: string;
}

/** Installing again updates whatever nobody has edited. With `agent`, that member learns it and nobody is hired. */
export const installPlugin = defineOperation(
  z.object({ plugin: z.string(), agent: z.optional(z.string()), allowSecret: z.optional(z.boolean()) }),
  async (workspace, { plugin, agent, allowSecret }): Promise<PluginInstall> => {
    const { bundle, origin } = await fetchPlugin(workspace, plugin);
    const { name, version } = bundle;
    return change(workspace, { message: `Install the plugin ${name}`, allowSecret }, async (draft) => {
      const list = await readInstalledPlugins(draft.state);
      const previous = findInstalled(list.plugins, name);
      if (previous?.marketplace && previous.marketplace !== origin.marketplace)
        throw new RefusedError(
          `A plugin "${name}" from ${previous.marketplace} is installed. Remove it first.`,
        );
      const now = new Date().toISOString();
      const result: PluginInstall = {
        name,
        commit: origin.commit,
        written: [],
        kept: [],
        members: [],
        decisions: 0,
        seeded: agent,
      };
      const wanted = decisionEntries(name, bundle.decisions, now.slice(0, 10));
      if (agent !== undefined) wanted.push(await seedEntry(draft, bundle, agent, now.slice(0, 10)));

      const files = await planFiles(draft, bundle, previous, result);
      const isCurrent = (entry: AddedEntry): boolean =>
        wanted.some((other) => other.key === entry.key && undated(other) === undated(entry)) ||
        (entry.key !== 'decisions.md' && !wanted.some(({ key }) => key === entry.key));
      await planEntryRemoval(draft, previous?.entries.filter((entry) => !isCurrent(entry)) ?? []);
      const added = await planEntries(draft, wanted);
      result.decisions = added.filter(({ key }) => key === 'decisions.md').length;

      const entries = [...(previous?.entries.filter(isCurrent) ?? []), ...added];
      const record = {
        ...previous,
        id: name,
        name,
        version,
        ...origin,
        installed_at: previous?.installed_at ?? now,
        files,
        entries,
      };
      const plugins = previous
        ? list.plugins.map((other) => (other === previous ? record : other))
        : [...list.plugins, record];
      await writeJson(draft, INSTALLED_KEY, { ...list, plugins });
      if (result.written.some(agentOf)) await planClients(draft, {});
      return result;
    });
  },
);

/** Gives the files that are the plugin's afterwards. A skill or an agent that the team has already is skipped whole. */
async function planFiles(
  draft: Draft,
  bundle: Bundle,
  previous: InstalledPlugin | undefined,
  result: PluginInstall,
): Promise<InstalledPlugin['files']> {
  const owned = new Map(previous?.files.map((file) => [file.target, file]));
  const unitOf = (key: string): string => /^(?:skills|agents)\/[^/]+/.exec(key)?.[0] ?? key;
  const ownedUnits = new Set([...owned.keys()].map(unitOf));
  const roster = await readRoster(draft.state);
  const taken = new Set<string>();
  for (const key of bundle.files.keys()) {
    const id = agentOf(key);
    if (
      !ownedUnits.has(unitOf(key)) &&
      ((await draft.state.exists(unitOf(key))) || (id && findMember(roster, id)))
    )
      taken.add(unitOf(key));
  }
  const dropped = [...owned.values()].filter(
    ({ target }) => !bundle.files.has(target as Key) && !agentOf(target),
  );
  await planFileRemoval(draft, dropped);
  for (const { target } of dropped) owned.delete(target);

  for (const [key, content] of bundle.files) {
    const id = agentOf(key);
    if (id && result.seeded !== undefined && !owned.has(key)) continue;
    const [present, sha256] = [await draft.state.readKey(key), hashOf(content)];
    const planMode = (): void => planExecutable(draft, draft.pathOf(key), bundle.executable.has(key));
    if (present && hashOf(present) === sha256) {
      if (owned.has(key) && bundle.executable.has(key)) planMode();
      continue;
    }
    if (taken.has(unitOf(key)) || (present && hashOf(present) !== owned.get(key)?.sha256)) {
      result.kept.push(key);
      continue;
    }
    if (id && !findMember(roster, id)) {
      if (owned.has(key)) continue;
      result.members.push(await planMember(draft, id, content));
    }
    draft.state.write(key, content);
    planMode();
    owned.set(key, { target: key, sha256 });
    result.written.push(key);
  }
  return [...owned.values()];
}

async function seedEntry(
  draft: Draft,
  { name, files }: Bundle,
  agent: string,
  date: string,
): Promise<AddedEntry> {
  const member = requireMember(await readRoster(draft.state), agent);
  if (member.kind !== 'agent') throw new UsageError(`${member.name} has no history to seed. Name an agent.`);
  const lines = [...files].flatMap(([key, content]) => {
    if (agentOf(key))
      return [
        '',
        ...plainText(content)
          .trim()
          .split('\n')
          .map((line) => `> ${line}`.trimEnd()),
        '',
      ];
    return key.startsWith('skills/') && !key.endsWith('/SKILL.md')
      ? []
      : [`- Read ${draft.pathOf(key)} when it bears on the task.`];
  });
  return {
    key: `agents/${member.id}/history.md`,
    text: [`### ${date}: Learned the ${name} plugin`, ...lines].join('\n').trimEnd(),
  };
}

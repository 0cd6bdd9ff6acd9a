import * as z from 'zod/mini';
import type { Workspace } from '../backends/workspace.ts';
import { planBackup } from '../clients/backup.ts';
import { RefusedError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import type { SquadDefinition } from '../team/build/builders.ts';
import { builtFiles } from '../team/build/built-files.ts';
import { loadDefinition } from '../team/build/load-definition.ts';
import { isGenerated } from '../team/generated.ts';
import { planRegistration } from '../team/hire.ts';
import { memberCalled } from '../team/matching/named.ts';
import { NO_UNIVERSE } from '../team/naming/cast-name.ts';
import { findMember, parseRoster } from '../team/roster.ts';
import { plainText, withNewlinesOf } from '../text.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { changeTeam } from './team-changes.ts';

export interface Build {
  config: string;
  /** The files that were written or, with `check`, that are out of date. */
  changed: string[];
}

export const buildTeam = defineOperation(
  z.object({ check: z.optional(z.boolean()) }),
  async (workspace, { check }): Promise<Build> => {
    if (workspace.link.kind === 'linked')
      throw new RefusedError(
        `This repository uses the team in ${workspace.link.dir}. Run "squad build" there.`,
      );
    const { file: config, definition } = await loadDefinition(workspace.root);
    const steps = (draft: Draft): Promise<string[]> => planBuild(draft, definition, { config, check });
    const message = `Build the team from ${config}`;
    return {
      config,
      changed: await (check
        ? change(workspace, { message, keepStrays: true }, steps)
        : changeTeam(workspace, { message }, steps)),
    };
  },
);

async function planBuild(
  draft: Draft,
  definition: SquadDefinition,
  { config, check }: { config: string; check?: boolean },
): Promise<string[]> {
  const { files, agents } = await builtFiles(draft, definition);
  warnOfGaps(draft.workspace, definition, files.get('team.md')!);
  if (!check) {
    const active = agents.filter(({ status }) => status === 'active');
    await planRegistration(
      draft,
      active.map((agent) => ({ ...agent, universe: NO_UNIVERSE })),
    );
    if (!draft.files.exists(draft.pathOf('config.json'))) draft.updateConfig({});
  }
  const changed: string[] = [];
  for (const [key, text] of files) {
    const present = await draft.state.read(key);
    if (present && plainText(present) === plainText(Buffer.from(text))) continue;
    changed.push(draft.pathOf(key));
    if (check) continue;
    if (present && key.endsWith('.md') && !isGenerated(present))
      planBackup(draft, draft.pathOf(key), `is generated from ${config} from now on`);
    draft.state.write(key, withNewlinesOf(present?.toString() ?? '', text));
  }
  return changed;
}

function warnOfGaps({ caller }: Workspace, definition: SquadDefinition, teamText: string): void {
  const { team, agents, defaults, routing, ceremonies, hooks, telemetry } = definition;
  const roster = parseRoster(teamText);
  const named = [
    ...team.members,
    ...(routing?.rules.flatMap((rule) => rule.agents) ?? []),
    routing?.defaultAgent ?? [],
  ].flat();
  for (const name of new Set(named))
    if (!findMember(roster, name) && !memberCalled(roster, name))
      caller.warn(`${name} is named in the config, but is not among its agents.`);
  const unused = Object.entries({
    hooks: hooks ?? ceremonies?.some((ceremony) => ceremony.hooks),
    telemetry,
    budget: [defaults, ...agents].some((settings) => settings?.budget),
  }).flatMap(([name, given]) => (given ? name : []));
  if (unused.length > 0)
    caller.warn(`Squad checks these settings but does not act on them: ${unused.join(', ')}.`);
}

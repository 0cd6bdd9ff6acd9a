import * as z from 'zod/mini';
import type { Snapshot } from '../../backends/snapshot.ts';
import { defineOperation } from '../../operation.ts';
import { readRoster, requireMember, findMember, type Member } from '../../team/roster.ts';
import { plainText, slugify } from '../../text.ts';
import { subjectInName, timeInName } from './log-time.ts';
import { parseLog, type LoggedDispatch } from './parse-log.ts';

const UNKNOWN_AGENT = 'unknown';

export interface CostTotals {
  dispatches: number;
  inputTokens: number;
  outputTokens: number;
  /** In US dollars. */
  cost: number;
  /** Dispatches that add nothing to the tokens. */
  withoutUsage: number;
  /** Dispatches that add nothing to the cost. */
  withoutCost: number;
}

export interface CostReport {
  /** The session log after which counting starts; null when everything is counted. */
  since: string | null;
  /** Dearest first. */
  agents: (CostTotals & { agent: string })[];
  total: CostTotals;
  unreadable: { key: string; text: string }[];
}

/** Adds up the usage in `orchestration-log/`: all of it, or what is newer than the last session log. */
export const cost = defineOperation(
  z.object({ all: z.optional(z.boolean()), agent: z.optional(z.string()) }),
  async (workspace, { all, agent }): Promise<CostReport> => {
    const snapshot = await workspace.state.snapshot();
    const roster = await readRoster(snapshot);
    const since = all ? undefined : await newestSessionLog(snapshot);
    const logged = await readDispatches(snapshot, roster, since?.time);

    const byAgent = new Map<string, { agent: string; dispatches: typeof logged }>();
    const names = new Map(
      [...new Set(logged.map((one) => one.agent))].map((name) => [
        name,
        findMember(roster, name)?.name ?? name,
      ]),
    );
    for (const dispatch of logged) {
      const name = names.get(dispatch.agent)!;
      byAgent.getOrInsert(slugify(name), { agent: name, dispatches: [] }).dispatches.push(dispatch);
    }
    let groups = [...byAgent.values()];
    if (agent !== undefined) {
      // Someone who has left the team can still be in the logs.
      const wanted = byAgent.get(slugify(agent)) ?? byAgent.get(slugify(requireMember(roster, agent).name));
      groups = wanted ? [wanted] : [];
    }

    const counted = groups.flatMap(({ dispatches }) => dispatches);
    return {
      since: since?.key ?? null,
      agents: groups
        .map((group) => ({ agent: group.agent, ...totalsOf(group.dispatches) }))
        .sort((a, b) => b.cost - a.cost || b.inputTokens - a.inputTokens),
      total: totalsOf(counted),
      unreadable: counted.flatMap(({ key, unreadable }) => (unreadable ? [{ key, text: unreadable }] : [])),
    };
  },
);

async function newestSessionLog(snapshot: Snapshot): Promise<{ key: string; time: string } | undefined> {
  let newest: { key: string; time: string } | undefined;
  for (const { key } of await snapshot.files('log')) {
    const time = timeInName(key);
    if (time && time > (newest?.time ?? '')) newest = { key, time };
  }
  return newest;
}

async function readDispatches(
  snapshot: Snapshot,
  roster: Member[],
  after: string | undefined,
): Promise<(LoggedDispatch & { key: string; agent: string })[]> {
  const files = (await snapshot.files('orchestration-log')).filter(
    ({ key }) => /\.md$/i.test(key) && (!after || (timeInName(key) ?? '') > after),
  );
  const namesBySlug = new Map(roster.map(({ name }) => [slugify(name), name]));
  const parsed = files.map(async ({ key }) => {
    const text = plainText(await snapshot.readKey(key));
    const dispatches = parseLog(text);
    // Agents often write a log in a form of their own. It is still one dispatch.
    if (dispatches.length === 0 && timeInName(key) && text.trim()) dispatches.push({});
    return dispatches.map((dispatch) => ({
      ...dispatch,
      key,
      agent: dispatch.agent ?? agentInName(namesBySlug, key),
    }));
  });
  return (await Promise.all(parsed)).flat();
}

/** The member with the longest name that the log's subject starts with. */
function agentInName(namesBySlug: Map<string, string>, key: string): string {
  const words = slugify(subjectInName(key)).split('-');
  const names = words.map((_, last) => namesBySlug.get(words.slice(0, last + 1).join('-')));
  return names.findLast(Boolean) ?? UNKNOWN_AGENT;
}

function totalsOf(dispatches: LoggedDispatch[]): CostTotals {
  const usages = dispatches.flatMap(({ usage }) => usage ?? []);
  const sum = (part: 'inputTokens' | 'outputTokens' | 'cost'): number =>
    usages.reduce((total, usage) => total + (usage[part] ?? 0), 0);
  return {
    dispatches: dispatches.length,
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cost: Number(sum('cost').toFixed(6)),
    withoutUsage: dispatches.length - usages.length,
    withoutCost: dispatches.filter(({ usage }) => usage?.cost === undefined).length,
  };
}

import type { Snapshot } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { inheritedSources } from '../../memory/inherited.ts';
import { readRoster, type Member } from '../roster.ts';
import { readRouting, type RoutingRule } from '../routing.ts';
import type { LiveRule } from './domain.ts';
import { memberCalled } from './named.ts';

/** The rules that name someone on this team. */
export function liveRules(
  rules: RoutingRule[],
  find: (name: string) => Member | undefined,
  source?: string,
): LiveRule[] {
  const resolve = (names: string[]): Member[] => names.flatMap((name) => find(name) ?? []);
  return rules
    .map((rule) => ({ ...rule, source, members: resolve(rule.owners), standIns: resolve(rule.secondary) }))
    .filter(({ members }) => members.length > 0);
}

/** The rules of each inherited source, nearest first. An owner who is not on this team stands for their role. */
export async function inheritedRules(workspace: Workspace, roster: Member[]): Promise<LiveRule[][]> {
  const rulesOf = async ({ name, snapshot }: { name: string; snapshot: Snapshot }): Promise<LiveRule[]> => {
    const [{ rules }, theirs] = await Promise.all([readRouting(snapshot), readRoster(snapshot)]);
    const find = (owner: string): Member | undefined =>
      memberCalled(roster, owner) ?? memberCalled(roster, memberCalled(theirs, owner)?.role ?? '');
    return liveRules(rules, find, name);
  };
  return Promise.all((await inheritedSources(workspace)).toReversed().map(rulesOf));
}

import * as path from 'node:path';
import { MissingError } from '../../errors.ts';
import { relativePath } from '../../files.ts';
import { leadOf, workingAgents } from '../roles.ts';
import type { Member } from '../roster.ts';
import { readRouting } from '../routing.ts';
import type { Choice, Request } from './choice.ts';
import { matchPaths, matchWork, pathsIn, type LiveRule } from './domain.ts';
import { inheritedRules, liveRules } from './live-rules.ts';
import { addressesTeam, memberCalled, namedIn } from './named.ts';
import { matchSkills } from './skills.ts';

/** Who the work is for, lockouts aside. The first strategy that finds anyone decides. */
export async function chooseMembers(request: Request): Promise<Choice> {
  const { workspace, snapshot, roster, text } = request;
  const routing = await readRouting(snapshot);
  const rules = liveRules(routing.rules, (name) => memberCalled(roster, name));
  const domain = await byDomain(request, rules);
  const others = domain?.others ?? [];

  const labelled = byLabel(request, rules);
  if (labelled.length > 0)
    return { members: labelled, others, strategy: 'label', reason: `The labels name ${namesOf(labelled)}.` };
  const [agents, named] = [workingAgents(roster), namedIn(text, roster)];
  if (addressesTeam(text) && agents.length > 0) {
    const members = [
      ...new Set([...named, ...others.filter((member) => agents.includes(member)), ...agents]),
    ];
    return { members, others, strategy: 'team', reason: 'The request is for the whole team.' };
  }
  if (named.length > 0)
    return { members: named, others, strategy: 'named', reason: `The request names ${namesOf(named)}.` };
  if (domain) return domain;
  for (const inherited of await inheritedRules(workspace, roster)) {
    const choice = await byDomain(request, inherited);
    if (choice) return choice;
  }
  const skilled = await matchSkills(request, rules);
  if (skilled) return { ...skilled, strategy: 'skill' };

  const lead = memberCalled(roster, routing.defaultAgent ?? '') ?? leadOf(roster) ?? agents[0];
  if (!lead)
    throw new MissingError(
      'The team has no agent to route to. Run "squad init" or "squad cast --role Lead".',
    );
  return {
    members: [lead],
    others,
    strategy: 'lead',
    reason: `No rule or skill fits, so ${lead.name} triages it.`,
  };
}

function byLabel({ workspace, roster, labels }: Request, rules: LiveRule[]): Member[] {
  const members = labels.flatMap((label) => {
    const name = /^squad:(.*)/i.exec(label.trim())?.[1];
    // The bare "squad" label only asks for triage, which is what routing does.
    if (name === undefined && /^squad$/i.test(label.trim())) return [];
    const member = name && memberCalled(roster, name);
    const rule = rules.find(
      ({ kind, subject }) => kind === 'label' && subject.toLowerCase() === label.trim().toLowerCase(),
    );
    if (name && !member && !rule) workspace.caller.warn(`The label "${label}" names no one on the team.`);
    return member ? [member] : (rule?.members ?? []);
  });
  return [...new Set(members)];
}

async function byDomain(
  { workspace, text, files, labels }: Request,
  rules: LiveRule[],
): Promise<Choice | undefined> {
  const given = files.map((file) =>
    relativePath(workspace.root, path.resolve(workspace.root, file.replaceAll('\\', '/'))),
  );
  const topics = labels.filter((label) => !/^squad\b/i.test(label));
  const byPath = await matchPaths(rules, given.length > 0 ? given : pathsIn(text));
  const byWords = matchWork(rules, [text, ...topics].join(' '));
  const chosen = [...new Set(byPath.chosen.length > 0 ? byPath.chosen : byWords.chosen)];
  if (chosen.length === 0) return undefined;
  const others = [...chosen, ...byPath.fitting, ...byWords.fitting].flatMap((rule) => [
    ...rule.members,
    ...rule.standIns,
  ]);
  const reasons = chosen.map(
    ({ subject, members, source }) =>
      `"${subject}" goes to ${namesOf(members)}${source ? ` (from ${source})` : ''}`,
  );
  return {
    members: [...new Set(chosen.flatMap(({ members }) => members))],
    others: [...new Set(others)],
    strategy: 'domain',
    reason: `${reasons.join('; ')}.`,
  };
}

function namesOf(members: Member[]): string {
  return members.map(({ name }) => name).join(' and ');
}

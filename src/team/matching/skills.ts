import { readCharter } from '../charter.ts';
import { workingAgents } from '../roles.ts';
import type { Choice, Request } from './choice.ts';
import type { LiveRule } from './domain.ts';
import { ranker } from './rank.ts';

/** The agent whose role or charter covers the work. */
export async function matchSkills(
  { snapshot, roster, text }: Request,
  _rules: LiveRule[],
): Promise<Omit<Choice, 'strategy'> | undefined> {
  const agents = await Promise.all(
    workingAgents(roster).map(async (member) => ({
      member,
      charter: await readCharter(snapshot, member.id),
    })),
  );
  const rank = ranker(agents, ({ member, charter }) => ({
    subject: [member.role, member.notes, charter?.expertise].join(' '),
    details: '',
    owner: member.name,
  }));
  const others = rank(text).map(({ item }) => item.member);
  return others[0] && { members: [others[0]], others, reason: `It is within ${others[0].name}'s expertise.` };
}

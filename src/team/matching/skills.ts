import { frontMatterField } from '../../memory/front-matter.ts';
import { listSkills, type Skill } from '../../memory/skills.ts';
import { readCharter } from '../charter.ts';
import { workingAgents } from '../roles.ts';
import type { Member } from '../roster.ts';
import { ownersOf } from '../routing.ts';
import type { Choice, Request } from './choice.ts';
import { matchWork, type LiveRule } from './domain.ts';
import { memberCalled } from './named.ts';
import { ranker } from './rank.ts';
import { matchRole } from './role-vocabulary.ts';

/** A word of a skill's name or domain is enough, and so are two of its description. */
const SKILL_THRESHOLD = 2;

/** The holder of the skill that fits the work or, with no such skill, the agent whose charter or role covers it. */
export async function matchSkills(
  { workspace, snapshot, roster, text }: Request,
  rules: LiveRule[],
): Promise<Omit<Choice, 'strategy'> | undefined> {
  const agents = await Promise.all(
    workingAgents(roster).map(async (member) => ({
      member,
      charter: await readCharter(snapshot, member.id),
    })),
  );
  const rankAgents = ranker(agents, ({ member, charter }) => ({
    subject: [member.role, member.notes, charter?.expertise].join(', '),
    details: charter?.owns.join(' ') ?? '',
    owner: member.name,
  }));
  const experts = (work: string): Member[] =>
    rankAgents(work)
      .filter(({ score }) => score >= SKILL_THRESHOLD)
      .map(({ item }) => item.member);

  /** Whom the skill names, whose charter names it, or whose kind of work it is. */
  const holdersOf = ({ name, domain = '', description, text: body }: Skill): Member[] => {
    const named = ['agent', 'agents', 'owner', 'author'].flatMap((field) =>
      ownersOf(frontMatterField(body, field) ?? ''),
    );
    const about = `${domain} ${name} ${description}`;
    return [
      ...named.flatMap((who) => memberCalled(roster, who) ?? []),
      ...agents.filter(({ charter }) => charter?.text.includes(name)).map(({ member }) => member),
      ...[domain, about].flatMap((words) => matchWork(rules, words).fitting[0]?.members ?? []),
      ...experts(about),
    ];
  };
  // Squad's own skills are about running the team, and are everyone's.
  const skills = (await listSkills(workspace, snapshot)).filter(({ name }) => !name.startsWith('squad-'));
  const rankSkills = ranker(skills, ({ name, domain, description }) => ({
    subject: `${name}, ${domain ?? ''}`,
    details: description,
    owner: name,
  }));
  for (const { item: skill } of rankSkills(text).filter(({ score }) => score >= SKILL_THRESHOLD)) {
    const others = [...new Set(holdersOf(skill))];
    if (others[0])
      return {
        members: [others[0]],
        others,
        reason: `The skill "${skill.name}" fits, and it is ${others[0].name}'s field.`,
      };
  }
  const others = experts(text);
  if (others[0])
    return { members: [others[0]], others, reason: `It is within ${others[0].name}'s expertise.` };
  const usual = matchRole(roster, text);
  return (
    usual && {
      members: [usual],
      others: [usual],
      reason: `It is usual work for ${usual.name}, as ${usual.role}.`,
    }
  );
}

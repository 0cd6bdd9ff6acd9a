import { ROLE_PROFILES } from '../role-profiles.ts';
import { roleIdOf, workingAgents, type RoleId } from '../roles.ts';
import type { Member } from '../roster.ts';
import { ranker } from './rank.ts';

/** Words that a role's work comes with, beyond those of its routing rule. Tables rarely list them. */
const VOCABULARY: Partial<Record<RoleId, string>> = {
  frontend: `modal dialog dropdown menu navbar sidebar tooltip icon spinner theme dark responsive mobile animation
    font screen click scroll render HTML`,
  backend: 'HTTP REST GraphQL POST route webhook middleware SQL index cache login token cron',
  tester: 'mock assertion e2e suite',
  devrel: 'typo docstring FAQ manual notes howto',
  security: 'CVE CSRF exploit password credentials sanitize',
  devops: 'container pod cluster Terraform Helm staging rollback publish',
  designer: 'Figma prototype logo typography',
  'prompt-engineer': 'hallucination RAG embeddings',
  developer: `exception error broken timeout retry leak slow optimize dependency parser flag option function class
    method module`,
};
const CODERS = new Set<RoleId | undefined>(['developer', 'backend', 'frontend']);
/** These verbs say nothing about the subject, but they do ask for code. */
const ASKS_FOR_CODE = /^(?:please )?(?:address|implement|debug|refactor)\b/i;

/** The one agent whose role usually does such work. Where several share the role, the choice is the Lead's. */
export function matchRole(roster: readonly Member[], text: string): Member | undefined {
  const agents = workingAgents(roster);
  const holdersOf = (id: RoleId): Member[] => {
    const holders = agents.filter(({ role }) => roleIdOf(role) === id);
    return holders.length === 0 && id === 'developer'
      ? agents.filter(({ role }) => CODERS.has(roleIdOf(role)))
      : holders;
  };
  const rank = ranker(Object.keys(VOCABULARY) as RoleId[], (id) => ({
    subject: '',
    details: `${ROLE_PROFILES[id].work} ${ROLE_PROFILES[id].examples} ${VOCABULARY[id]}`,
    owner: id,
  }));
  const roles = rank(text).map(({ item }) => item);
  if (ASKS_FOR_CODE.test(text)) roles.push('developer');
  const holders = roles.map(holdersOf).find(({ length }) => length > 0);
  return holders?.length === 1 ? holders[0] : undefined;
}

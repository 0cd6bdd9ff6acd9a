import type { Member } from './roster.ts';

/** How a role's title is recognised. The first match wins, so "Test Lead" is a tester. */
const ROLE_WORDS = {
  scribe: /\b(?:scribe|session logger)\b/i,
  'prompt-engineer': /\bprompts?\b/i,
  security: /\b(?:security|appsec)\b/i,
  tester: /\b(?:test(?:er|s|ing)?|qa|quality)\b/i,
  devops: /\b(?:devops|ci|sre|infra(?:structure)?|release)\b/i,
  designer: /\b(?:design(?:er)?|ux)\b/i,
  devrel: /\b(?:devrel|docs?|documentation|writer|advocate)\b/i,
  frontend: /\bfront[ -]?end\b/i,
  backend: /\b(?:back[ -]?end|api|database)\b/i,
  lead: /\b(?:lead|architect)\b/i,
  reviewer: /\breviewer\b/i,
  developer: /\b(?:dev|developer|engineer|programmer)\b/i,
} as const;

export type RoleId = keyof typeof ROLE_WORDS;

/** The built-in role that a title such as "Backend Dev" stands for. */
export function roleIdOf(title: string): RoleId | undefined {
  return (Object.keys(ROLE_WORDS) as RoleId[]).find((id) => ROLE_WORDS[id].test(title));
}

/** Support agents work in the background, and get a task only when it names them. */
export function isSupport({ id, role, status }: Member): boolean {
  return (
    /^(?:scribe|ralph|rai|fact-checker)$/i.test(id) ||
    roleIdOf(role) === 'scribe' ||
    /\b(?:silent|monitor|support)\b/i.test(status)
  );
}

/** The agents that take on work. */
export function workingAgents(roster: readonly Member[]): Member[] {
  return roster.filter((member) => member.kind === 'agent' && member.active && !isSupport(member));
}

export function leadOf(roster: readonly Member[]): Member | undefined {
  const agents = workingAgents(roster);
  return (
    agents.find(({ role }) => roleIdOf(role) === 'lead') ??
    agents.find(({ role }) => ROLE_WORDS.lead.test(role))
  );
}

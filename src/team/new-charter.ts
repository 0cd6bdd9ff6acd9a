import type { Findings } from './discovery/findings.ts';
import { oneLine } from './markdown/lines.ts';
import { ROLE_PROFILES, type RoleProfile } from './role-profiles.ts';
import { roleIdOf } from './roles.ts';

/** The built-in profile that fits a role's title, or a plain one made from the title. */
export function profileOf(role: string): RoleProfile {
  const id = roleIdOf(role);
  if (id) return ROLE_PROFILES[id];
  const name = role.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim();
  return {
    title: role,
    name: name.charAt(0).toUpperCase() + name.slice(1),
    tagline: `The team's ${role}.`,
    work: role,
    examples: '',
    owns: [`The work that calls for the team's ${role}`],
    habits: ['I check my result before I report it, and say what I could not check.'],
    leaves: 'work that the routing rules give to someone else',
  };
}

export interface CharterFacts {
  name: string;
  role: string;
  /** In place of the role's usual tagline. */
  tagline?: string;
  /** More lines for the Identity section, and the lines of the Model section, by label. */
  identity?: Record<string, string | undefined>;
  model?: Record<string, string | undefined>;
}

export function newCharter(
  { name, role, tagline, identity, model }: CharterFacts,
  findings?: Findings,
): string {
  const [id, profile] = [roleIdOf(role), profileOf(role)];
  const writesCode = id !== 'scribe' && id !== 'designer' && id !== 'devrel';
  const paths = (id && findings?.paths[id]) ?? [];
  const owns = [
    ...profile.owns,
    ...(paths.length > 0 ? [paths.map((glob) => `\`${glob}\``).join(', ')] : []),
  ];
  const habits = [...profile.habits];
  if (writesCode && findings?.testCommand) habits.push(`I run the tests with \`${findings.testCommand}\`.`);
  if (writesCode && findings?.ci.length)
    habits.push(`A change is done when it passes on ${findings.ci.join(' and ')}.`);
  const expertise = [
    profile.work,
    ...technologiesOf(role, findings),
    ...((writesCode && findings?.languages) || []),
  ];
  return `# ${oneLine(name)} — ${oneLine(role)}

> ${oneLine(tagline ?? profile.tagline)}

## Identity

${fieldList({ Name: name, Role: role, Expertise: expertise.join(', '), ...identity })}

## What I Own

${bullets(owns)}

## How I Work

${bullets(habits)}

## Boundaries

**I leave to others:** ${profile.leaves}.

## Model

${fieldList({ ...model, Preferred: model?.Preferred ?? 'auto' })}
`;
}

/** The named frameworks and tools among the evidence for a role. */
export function technologiesOf(role: string, findings: Findings | undefined): string[] {
  const id = roleIdOf(role);
  return ((id && findings?.evidence[id]) ?? []).filter((what) => !/^(?:a|test|API|database) /.test(what));
}

export function fieldList(fields: Record<string, string | undefined>): string {
  return bullets(Object.entries(fields).flatMap(([label, value]) => (value ? `**${label}:** ${value}` : [])));
}

function bullets(items: string[]): string {
  return items.map((item) => `- ${oneLine(item)}`).join('\n');
}

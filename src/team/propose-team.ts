import type { Findings } from './discovery/findings.ts';
import { scanRepository, wordFor } from './discovery/scan-repository.ts';
import { ROLE_PROFILES } from './role-profiles.ts';
import type { RoleId } from './roles.ts';

export type { Findings };

export interface ProposedMember {
  name: string;
  role: string;
  reason: string;
}

export interface Proposal {
  members: ProposedMember[];
  findings: Findings;
}

/** Besides Lead, Core Dev and Scribe. */
const FREE_PLACES = 4;

/** In the order in which they get the free places. */
const OPTIONAL_ROLES: RoleId[] = [
  'frontend',
  'backend',
  'tester',
  'devrel',
  'security',
  'devops',
  'prompt-engineer',
  'designer',
];

/** Three to seven members for the repository at `root`. Lead, Core Dev and Scribe are always among them. */
export async function proposeTeam(root: string, description = ''): Promise<Proposal> {
  const findings = scanRepository(root, description.trim());
  const members = [
    member('lead', 'Every team needs someone to set scope and review work.'),
    member('developer', `Someone has to write the ${findings.languages.join(' and ') || 'main'} code.`),
    ...optionalMembers(findings).slice(0, FREE_PLACES),
    member('scribe', "Keeps the team's memory."),
  ];
  return { members, findings };
}

/** The roles that the project or its description calls for, but that a proposal has no place for. */
export function rolesLeftOut(findings: Findings): string[] {
  return optionalMembers(findings)
    .slice(FREE_PLACES)
    .map(({ role }) => role);
}

function optionalMembers(findings: Findings): ProposedMember[] {
  return OPTIONAL_ROLES.flatMap((role) => {
    const [evidence, word] = [findings.evidence[role], wordFor(role, findings)];
    if (evidence) return member(role, `The project has ${evidence.join(', ')}.`);
    return word ? member(role, `The description says "${word}".`) : [];
  });
}

function member(role: RoleId, reason: string): ProposedMember {
  return { name: ROLE_PROFILES[role].name, role: ROLE_PROFILES[role].title, reason };
}

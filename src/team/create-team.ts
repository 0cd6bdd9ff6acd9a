import { formatJson, slugify } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { alumniFolder } from './agent-folder.ts';
import { defaultCeremonies } from './ceremonies.ts';
import { readCharter } from './charter.ts';
import type { Findings } from './discovery/findings.ts';
import { sourceOf } from './generated.ts';
import { planHire } from './hire.ts';
import { oneLine } from './markdown/lines.ts';
import { formatTable } from './markdown/tables.ts';
import { DEFAULT_POLICY, POLICY_KEY } from './naming/policy.ts';
import { fieldList, profileOf } from './new-charter.ts';
import { rolesLeftOut } from './propose-team.ts';
import { roleIdOf } from './roles.ts';
import { ROSTER_COLUMNS } from './roster-edits.ts';
import { findMember, readRoster, type Member } from './roster.ts';
import { EMPTY_ROUTING } from './routing-edits.ts';

/**
 * Writes the files of a team that are missing, and hires those of `members` who are missing; Scribe is always
 * one. A member who still has the role's own name is cast by the policy. Gives the members that were added.
 */
export async function planTeam(
  draft: Draft,
  members: readonly { name: string; role: string }[],
  findings: Findings,
): Promise<Member[]> {
  const { state } = draft;
  const starters = {
    'team.md': newRoster(findings),
    'routing.md': EMPTY_ROUTING,
    'ceremonies.md': defaultCeremonies(),
    'decisions.md': '# Decisions\n',
    [POLICY_KEY]: formatJson(DEFAULT_POLICY),
  };
  for (const [key, content] of Object.entries(starters))
    if (!(await state.exists(key))) state.write(key, content);
  if (await sourceOf(draft, 'team.md')) return [];

  const filled = await rolesHeld(draft);
  const hasScribe = members.some(({ role }) => roleIdOf(role) === 'scribe');
  const added: Member[] = [];
  for (const { name, role } of hasScribe ? members : [...members, { name: 'Scribe', role: 'Scribe' }]) {
    const id = roleIdOf(role);
    const unnamed = name === profileOf(role).name;
    if (findMember(await readRoster(state), name) || (await state.exists(alumniFolder(slugify(name)))))
      continue;
    if (unnamed && id && filled.has(id)) continue;
    added.push(
      await planHire(draft, { name: unnamed && id !== 'scribe' ? undefined : name, role }, findings),
    );
  }
  await warnOfRolesLeftOut(draft, findings);
  return added;
}

async function warnOfRolesLeftOut(draft: Draft, findings: Findings): Promise<void> {
  const held = await rolesHeld(draft);
  const roles = rolesLeftOut(findings).filter((role) => !held.has(roleIdOf(role)));
  if (roles.length > 0)
    draft.workspace.caller.warn(
      `A proposal stops at seven members, so it leaves out ${roles.join(', ')}. To hire one: squad cast --role "${roles[0]}"`,
    );
}

/** The roles that the team has, or has chosen to retire. Any kind of developer stands for Core Dev. */
async function rolesHeld({ state }: Draft): Promise<Set<string | undefined>> {
  const agents = (await readRoster(state)).filter(({ kind }) => kind === 'agent');
  const alumni = await Promise.all(
    (await state.list('agents/_alumni')).map((id) => readCharter(state, `_alumni/${id}`)),
  );
  const held = new Set([...agents, ...alumni].map((member) => roleIdOf(member?.role ?? '')));
  return held.has('backend') || held.has('frontend') ? held.add('developer') : held;
}

function newRoster({ project, description, languages, ci }: Findings): string {
  const context = fieldList({
    Project: project,
    Stack: languages.join(', '),
    CI: ci.join(', '),
    Created: new Date().toISOString().slice(0, 10),
  });
  return `# Team

> ${oneLine(description || project)}

## Members

${formatTable(ROSTER_COLUMNS, [])}

## Project Context

${context}
`;
}

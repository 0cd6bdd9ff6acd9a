import { RefusedError, UsageError } from '../errors.ts';
import { slugify } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { alumniFolder, planFolderMove } from './agent-folder.ts';
import { planCastingUpdate } from './casting/index.ts';
import { charterKey, readCharter } from './charter.ts';
import type { Findings } from './discovery/findings.ts';
import { refuseIfGenerated, sourceOf } from './generated.ts';
import { editDocument } from './markdown/edit.ts';
import { oneLine, plain } from './markdown/lines.ts';
import { castName, checkName, universeOf } from './naming/cast-name.ts';
import { fieldList, newCharter, profileOf, technologiesOf } from './new-charter.ts';
import { roleIdOf } from './roles.ts';
import { addRosterRow } from './roster-edits.ts';
import { findMember, readRoster, requireMember, type Member } from './roster.ts';
import { findRule, setRoutingRule, type NewRule } from './routing-edits.ts';
import { parseRouting } from './routing.ts';

export interface Hire {
  /** From the casting policy when left out. A person needs one. */
  name?: string;
  role: string;
  human?: boolean;
  universe?: string;
}

const MAX_ROLE_LENGTH = 120;

/** Adds a member: the roster row and a routing rule and, for an agent, a charter, a history and a registry record. */
export async function planHire(draft: Draft, hire: Hire, findings?: Findings): Promise<Member> {
  const role = oneLine(hire.role);
  if (!slugify(plain(role)) || role.length > MAX_ROLE_LENGTH)
    throw new UsageError(
      `Give the role in 1 to ${MAX_ROLE_LENGTH} characters, such as --role "Backend Dev".`,
    );
  if (hire.human && hire.name === undefined) throw new UsageError('A person needs a name. Add --name NAME.');
  if (hire.universe && hire.name !== undefined) throw new UsageError('Give either --name or --universe.');
  if (!hire.human) await refuseIfGenerated(draft, 'team.md');
  const { name, universe } =
    hire.name === undefined
      ? await castName(draft, role, hire.universe)
      : { name: checkName(hire.name), universe: await universeOf(draft, hire.name) };
  await refuseIfTaken(draft, name);

  const id = hire.human ? undefined : await planAgent(draft, { name, role, universe }, findings);
  const status = hire.human ? '👤 Human' : roleIdOf(role) === 'scribe' ? '📋 Silent' : '✅ Active';
  const row = { name, role, status, charter: id && draft.pathOf(charterKey(id)) };
  await editDocument(draft, 'team.md', (text) => addRosterRow(text || '# Team\n', row).text);
  if (!(await sourceOf(draft, 'routing.md')))
    await editDocument(draft, 'routing.md', (text) =>
      withRulesFor(text, { name, role, human: hire.human }, findings),
    );
  return requireMember(await readRoster(draft.state), name);
}

export async function refuseIfTaken(draft: Draft, name: string, except?: Member): Promise<void> {
  const holder = findMember(await readRoster(draft.state), name);
  if (holder && holder.line !== except?.line)
    throw new RefusedError(`${holder.name} is on the team already, as ${holder.role}. Choose another name.`);
}

/** Gives the agent's id. Files that are there already, or that wait among the alumni, are kept. */
async function planAgent(
  draft: Draft,
  { name, role, universe }: { name: string; role: string; universe: string },
  findings: Findings | undefined,
): Promise<string> {
  const { state } = draft;
  const id =
    (await state.list('agents')).find((folder) => slugify(folder) === slugify(name)) ?? slugify(name);
  const former = await readCharter(state, `_alumni/${id}`);
  if (former?.role && slugify(former.role) !== slugify(role))
    throw new RefusedError(
      `${name} retired as ${former.role}. Hire ${name} in that role again, or choose another name.`,
    );
  await planRegistration(draft, [{ id, name, role, universe }]);
  if (former) await planFolderMove(draft, alumniFolder(id), `agents/${id}`);
  if (!(await state.exists(charterKey(id))))
    state.write(charterKey(id), newCharter({ name, role }, findings));
  const history = `agents/${id}/history.md`;
  if (roleIdOf(role) !== 'scribe' && !(await state.exists(history))) {
    const context = fieldList({ Project: findings?.project, Stack: findings?.languages.join(', ') });
    state.write(history, `# Project Context\n\n${context && `${context}\n\n`}## Learnings\n`);
  }
  return id;
}

/** Records agents as active. Call it before their files change, which an older registry is checked against. */
export async function planRegistration(
  draft: Draft,
  members: { id: string; name: string; role: string; universe: string }[],
): Promise<void> {
  await planCastingUpdate(draft, (agents) => {
    const now = new Date().toISOString();
    for (const { id, name, role, universe } of members) {
      const known = Object.hasOwn(agents, slugify(id)) ? agents[slugify(id)] : undefined;
      const record = known ?? { universe, created_at: now, updated_at: now };
      agents[slugify(id)] = { ...record, display_name: name, persistent_name: name, role, status: 'active' };
      delete agents[slugify(id)]!.retired_at;
    }
  });
}

/** No rule is taken from its owner: if the role's usual work type has one, the new rule is named after the role. */
function withRulesFor(
  text: string,
  { name, role, human }: Hire & { name: string },
  findings: Findings | undefined,
): string {
  const id = roleIdOf(role);
  if (id === 'scribe' && !human) return text;
  const profile = profileOf(role);
  const examples = [profile.examples, ...technologiesOf(role, findings)].filter(Boolean).join(', ');
  const present = parseRouting(text).rules;
  const isFree = (subject: string): boolean => !findRule(present, subject)?.owners.length;
  const subject = [...(human ? [] : [profile.work]), role, `${role} (${name})`].map(plain).find(isFree);
  const paths = ((!human && id && findings?.paths[id]) || []).filter(isFree);
  const rules: NewRule[] = [
    ...(subject ? [{ subject, owners: [name], examples: human ? '' : examples }] : []),
    ...paths.map((glob) => ({ subject: glob, owners: [name], examples: profile.work })),
  ];
  return rules.reduce(setRoutingRule, text);
}

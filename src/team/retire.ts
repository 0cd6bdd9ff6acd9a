import { RefusedError } from '../errors.ts';
import { slugify } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { alumniFolder, planFolderMove } from './agent-folder.ts';
import { planCastingUpdate } from './casting/index.ts';
import { refuseIfGenerated } from './generated.ts';
import { editDocument } from './markdown/edit.ts';
import { leadOf, roleIdOf, workingAgents } from './roles.ts';
import { removeRosterRow } from './roster-edits.ts';
import { readRoster, requireMember, type Member } from './roster.ts';
import { removeFromRouting } from './routing-edits.ts';

export interface Retirement {
  member: Member;
  /** Who took over the rules that the member alone owned. With no one, they have no owner. */
  successor?: string;
}

/** Takes a member off the roster and out of the rules. An agent's files go to `agents/_alumni/`. */
export async function planRetirement(
  draft: Draft,
  name: string,
  successorName?: string,
): Promise<Retirement> {
  const roster = await readRoster(draft.state);
  const member = requireMember(roster, name);
  if (member.kind === 'copilot') throw new RefusedError('Use "squad copilot --off" to remove @copilot.');
  if (member.kind === 'agent' && roleIdOf(`${member.id} ${member.role}`) === 'scribe')
    throw new RefusedError("Scribe keeps the team's memory, and every team has one.");
  const staying = roster.filter((other) => other !== member);
  const roleOf = ({ role }: Member): string => roleIdOf(role) ?? role;
  const peer = workingAgents(staying).find((other) => roleOf(other) === roleOf(member));
  const successor =
    successorName === undefined ? (peer ?? leadOf(staying)) : requireMember(staying, successorName);

  if (member.kind === 'agent') {
    await refuseIfGenerated(draft, 'team.md');
    await planCastingUpdate(draft, (agents) => {
      if (Object.hasOwn(agents, slugify(member.id))) agents[slugify(member.id)]!.status = 'retired';
    });
    await planFolderMove(draft, `agents/${member.id}`, alumniFolder(member.id));
  }
  await editDocument(draft, 'team.md', (text) => removeRosterRow(text, member));
  await editDocument(draft, 'routing.md', (text) => removeFromRouting(text, member, successor?.name));
  return { member, successor: successor?.name };
}

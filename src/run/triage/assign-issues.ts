import type { Workspace } from '../../backends/workspace.ts';
import { readRoster, requireMember, type Member } from '../../team/roster.ts';
import { route } from '../../team/route.ts';
import { slugify } from '../../text.ts';
import type { Issue } from './github.ts';

export interface Assignment {
  issue: Issue;
  member: Member;
  label: string;
  reason: string;
}

/** The owner of each issue. One that is labelled keeps its owner, unless a reviewer has locked them out. */
export async function assignIssues(workspace: Workspace, issues: Issue[]): Promise<Assignment[]> {
  const roster = await readRoster(await workspace.state.snapshot());
  const memberLabels = new Set(roster.filter(({ active }) => active).map(labelOf));
  const assignments: Assignment[] = [];
  for (const issue of issues) {
    const { number, title, body, labels } = issue;
    const owners = labels.filter((label) => label.startsWith('squad:'));
    // Someone has labelled it with a meaning of their own.
    if (owners.length > 0 && !owners.some((label) => memberLabels.has(label))) continue;
    const { agents, reason } = await route(workspace, {
      text: `${title}\n${body}`,
      labels: labels.filter((label) => !owners.includes(label) || memberLabels.has(label)),
      task: `#${number}`,
    });
    const member = agents[0] && requireMember(roster, agents[0]);
    if (member) assignments.push({ issue, member, label: labelOf(member), reason });
    else workspace.caller.warn(`#${number} has no owner. ${reason}`);
  }
  return assignments;
}

function labelOf({ name }: Member): string {
  return `squad:${slugify(name)}`;
}

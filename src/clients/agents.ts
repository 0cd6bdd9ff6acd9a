import { readRoster, type Member } from '../team/roster.ts';
import { oneLine, plural, slugify } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { COORDINATOR_ID, type Agent } from './host.ts';
import { shippedText } from './shipped.ts';

const BEGIN = '<!-- SQUAD:TEAM-CAPABILITIES:BEGIN -->';
const END = '<!-- SQUAD:TEAM-CAPABILITIES:END -->';

/** Keeps the coordinator under 12,000 characters, the smallest limit of any host, whatever the team's size. */
const MAX_ROSTER_CHARACTERS = 3000;
const MAX_FIELD_CHARACTERS = 120;

export interface TeamAgents {
  coordinator: Agent;
  members: Agent[];
}

/** The prompts for every host. A member's is short: its charter and memory come from its briefing. */
export async function teamAgents(draft: Draft): Promise<TeamAgents> {
  const roster = (await readRoster(draft.state)).filter(({ active }) => active);
  const folder = draft.folderName;
  const members = new Map<string, Agent>();
  for (const member of roster.filter(({ kind }) => kind === 'agent')) {
    const [id, name, role] = [
      agentIdOf(member),
      promptField(member.name),
      promptField(member.role) || 'member',
    ];
    if (members.has(id)) continue;
    members.set(id, {
      id,
      description: `${name}, the Squad team's ${role}. Use for work that is routed to ${name}.`,
      prompt: shippedText('clients/member.md', { name, role, folder, id: promptField(member.id) }),
      isCoordinator: false,
    });
  }
  const coordinator = {
    id: COORDINATOR_ID,
    description:
      "Coordinates this repository's AI team: routes work to its members and keeps their shared memory.",
    prompt: shippedText('clients/coordinator.md', { folder, capabilities: capabilitiesBlock(roster) }),
    isCoordinator: true,
  };
  return { coordinator, members: [...members.values()] };
}

/** A member's name as a sub-agent. Hosts take lowercase ASCII words joined by hyphens. */
function agentIdOf({ id }: Pick<Member, 'id'>): string {
  const ascii = slugify(id).replace(/[^a-z0-9-]/gu, (letter) => `u${letter.codePointAt(0)!.toString(16)}`);
  return !ascii || ascii === COORDINATOR_ID ? `${COORDINATOR_ID}-member` : ascii.slice(0, 64);
}

/** The generated part of a coordinator's text, with its markers. */
export function capabilitiesIn(text: string): string | undefined {
  const start = text.indexOf(BEGIN);
  const end = text.indexOf(END, start);
  return start < 0 || end < 0 ? undefined : text.slice(start, end + END.length);
}

function capabilitiesBlock(roster: Member[]): string {
  const lines: string[] = [];
  let room = MAX_ROSTER_CHARACTERS;
  for (const member of roster) {
    const reach = {
      agent: `sub-agent \`${agentIdOf(member)}\``,
      human: 'a person',
      copilot: 'works from assigned issues',
    }[member.kind];
    const line = `- ${promptField(member.name)}: ${promptField(member.role)} (${reach})`;
    if ((room -= line.length + 1) < 0) break;
    lines.push(line);
  }
  if (lines.length < roster.length) lines.push(`- and ${plural(roster.length - lines.length, 'other')}`);
  return [BEGIN, ...(lines.length > 0 ? lines : ['Nobody has been hired yet.']), END].join('\n');
}

/** Roster text, made unable to open a comment or a new line in a prompt. */
function promptField(text: string): string {
  const line = oneLine(text).replaceAll('<!--', '<! --');
  return Array.from(line).slice(0, MAX_FIELD_CHARACTERS).join('');
}

import type { Workspace } from '../../backends/workspace.ts';
import { RefusedError } from '../../errors.ts';
import { addressedBy, addressesTeam, memberCalled } from '../../team/matching/named.ts';
import { readRoster, requireMember, type Member } from '../../team/roster.ts';
import { route } from '../../team/route.ts';

export interface Recipients {
  agents: Member[];
  reason: string;
  mode: string;
  /** What the user has to do that no agent will. */
  notices: string[];
}

/** Those whom the message opens by addressing, and nobody else that it mentions. Without an address, routing decides. */
export async function findRecipients(workspace: Workspace, message: string): Promise<Recipients> {
  const roster = await readRoster(await workspace.state.snapshot());
  const text = message.replace(/^@(team|everyone)\b[,:]?/i, 'Team,');
  const addressed = addressesTeam(text) ? [] : addressees(text, roster);
  const routed = await route(workspace, { text, labels: addressed.map(({ name }) => `squad:${name}`) });
  const members = routed.agents.map((name) => requireMember(roster, name));
  const asAsked = addressed.length > 0 && routed.lockedOut.length === 0;
  return {
    agents: members.filter(({ kind }) => kind === 'agent'),
    reason: asAsked ? 'Addressed by name.' : routed.reason,
    mode: routed.mode,
    notices: [
      ...(members.length === 0 ? [routed.reason] : []),
      ...members.filter(({ kind }) => kind !== 'agent').map(howToReach),
      ...routed.ceremonies.map((name) => `${name} is due: see "squad ceremony run".`),
    ],
  };
}

function addressees(text: string, roster: Member[]): Member[] {
  const opening = /^(?:@[\p{L}\p{M}\p{N}_-]+(?:[,:]? (?:and )?|[,:.!?]|$))+/u.exec(text.slice(0, 300))?.[0];
  if (!opening) return addressedBy(text, roster);
  return (opening.match(/@[\p{L}\p{M}\p{N}_-]+/gu) ?? []).map((word) => {
    // A name of several words is given by its first.
    const sharing = roster.filter(({ name }) =>
      `@${name.toLowerCase()}`.startsWith(`${word.toLowerCase()} `),
    );
    const member =
      memberCalled(roster, word) ?? (sharing.length === 1 ? sharing[0]! : requireMember(roster, word));
    if (!member.active)
      throw new RefusedError(`${member.name} has left the team. /agents lists the members.`);
    return member;
  });
}

function howToReach({ name, kind }: Member): string {
  return kind === 'human'
    ? `This is for ${name}, a person. Record it with "squad handoff add".`
    : `${name} works from GitHub issues. Open one and assign it.`;
}

import { RefusedError } from '../../errors.ts';
import { leadOf, roleIdOf } from '../roles.ts';
import { findMember, requireMember, type Member } from '../roster.ts';

/** The person at the keyboard, who need not be on the roster. */
export const USER = 'user';

export interface Reviewer {
  name: string;
  /** A reviewer lifts its own rejections, and those of a lower rank. */
  rank: number;
}

const RANKS = { none: 0, specialist: 1, lead: 2, human: 3, user: 4 };

export function rankOf(roster: readonly Member[], name: string): number {
  const member = findMember(roster, name);
  if (!member) return name === USER ? RANKS.user : RANKS.none;
  if (!member.active || member.kind === 'copilot') return RANKS.none;
  if (member.kind === 'human') return RANKS.human;
  if (member === leadOf(roster)) return RANKS.lead;
  const reviews =
    /^(?:tester|security|designer)$/.test(roleIdOf(member.role) ?? '') ||
    /\b(?:lead|architect|review)/i.test(member.role);
  return reviews ? RANKS.specialist : RANKS.none;
}

export function requireReviewer(roster: readonly Member[], given: string): Reviewer {
  const name = given.trim().toLowerCase() === USER ? USER : requireMember(roster, given).name;
  const rank = rankOf(roster, name);
  if (rank > RANKS.none) return { name, rank };
  const reviewers = [...roster.map((member) => member.name), USER].filter(
    (other) => rankOf(roster, other) > RANKS.none,
  );
  throw new RefusedError(`${name} has no authority to review. These do: ${reviewers.join(', ')}.`);
}

export function requirePerson(roster: readonly Member[], given: string): Reviewer {
  const reviewer = requireReviewer(roster, given);
  if (reviewer.rank >= RANKS.human) return reviewer;
  throw new RefusedError(
    `Only a person can override a lockout. ${reviewer.name} can approve the work instead.`,
  );
}

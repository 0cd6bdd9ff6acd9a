import { slugify } from '../../text.ts';
import { namePattern } from '../mentions.ts';
import { ROLE_PROFILES } from '../role-profiles.ts';
import { leadOf, roleIdOf } from '../roles.ts';
import { findMember, type Member } from '../roster.ts';

export function addressesTeam(text: string): boolean {
  return /^\s*(?:(?:hey|hi|ok|okay),? )?@?(?:team|everyone)\s*(?:[,:!—–]|- )/i.test(text);
}

/** By name, or else by role: `Lead` is whoever leads. */
export function memberCalled(roster: readonly Member[], word: string): Member | undefined {
  const slug = slugify(word);
  const active = roster.filter((member) => member.active);
  const profile = Object.entries(ROLE_PROFILES).find(
    ([id, { name }]) => id === slug || slugify(name) === slug,
  )?.[0];
  const byFirstName = active.filter(
    ({ kind, name }) => kind === 'human' && slugify(name.split(' ')[0]!) === slug,
  );
  return (
    findMember(active, word) ??
    (byFirstName.length === 1 ? byFirstName[0] : undefined) ??
    (profile === 'lead' ? leadOf(roster) : undefined) ??
    active.find(({ role }) => slug && slugify(role) === slug) ??
    active.find(({ role, kind }) => kind === 'agent' && profile && roleIdOf(role) === profile)
  );
}

const ASKING =
  /\b(?:ask|have|tell|let|get|want|need|assign(?:ed)? (?:it |this )?to|(?:give|hand|send|route) (?:it |this )?to) $/i;

/**
 * The members that the text speaks to, in its order. A name in passing, as in "fix the bug that Wren found",
 * is not an address.
 */
export function namedIn(text: string, roster: readonly Member[]): Member[] {
  const found: Member[] = [];
  for (const sentence of text.split(/[.!?;]\s|\n/)) {
    const opening = sentence.trim().replace(/^(?:[-*] |(?:hey|hi|ok|and|then|please),? )/i, '');
    found.push(...addressedBy(opening, roster));
    const mentions = roster
      .filter(({ active, name }) => active && opening.toLowerCase().includes(name.toLowerCase()))
      .flatMap((member) =>
        Array.from(opening.matchAll(namePattern(member.name)), (match) => ({ member, match })),
      )
      .sort((a, b) => a.match.index - b.match.index || b.match[0].length - a.match[0].length);
    for (const [at, { member, match }] of mentions.entries()) {
      // In "Moss Two", the shorter name Moss is not meant.
      if (mentions[at - 1]?.match.index === match.index) continue;
      const end = match.index + match[0].length;
      const before = opening.slice(Math.max(0, match.index - 20), match.index);
      if (isAddress(member, before, opening.slice(end, end + 20), found.length > 0)) found.push(member);
    }
  }
  return [...new Set(found)];
}

function isAddress(member: Member, before: string, after: string, followsAnAddress: boolean): boolean {
  if (/^(?:['’]s|[/.]\w)/.test(after)) return false;
  if (member.kind === 'copilot' || before.endsWith('@')) return true;
  const opensClause = /(?:, |and )$/.test(before);
  if (opensClause && followsAnAddress && /^[,:]/.test(after)) return true;
  // A name that is also a word for the work, such as Backend, needs a clearer sign.
  if (isRoleWord(member)) return ASKING.test(before) && /^(?: to |\W*$)/.test(after);
  return (
    ASKING.test(before) || before === '' || (opensClause && /^(?: should | can you |[?!.]?$)/.test(after))
  );
}

/** `Wren, ...`, `Wren and Moss: ...`, `Wren, Moss, ...`. */
export function addressedBy(sentence: string, roster: readonly Member[]): Member[] {
  const members: Member[] = [];
  for (const part of sentence
    .slice(0, 300)
    .split(/[,:—–]| - /)
    .slice(0, -1)) {
    const called = part
      .replace(/^ and /, '')
      .split(/ and | & | \+ /)
      .map((word) => memberCalled(roster, word));
    if (called.includes(undefined)) break;
    members.push(...(called as Member[]));
  }
  return members;
}

function isRoleWord({ name, role }: Member): boolean {
  return roleIdOf(name) !== undefined || slugify(role).split('-').includes(slugify(name));
}

import { distance } from 'fastest-levenshtein';
import { findMember, type Member } from '../roster.ts';
import { addressesTeam, memberCalled } from './named.ts';

const NAME = String.raw`@?\p{L}[\p{L}\p{N}'’_-]{0,59}`;
/** `Wren, ...`, `Hey Wren and Moss: ...`, `@wren ...` or `ask Wren to ...`. */
const OPENING = `^(?:(?:hey|hi|ok|please),? )?(?:(?<listed>${NAME}(?:(?:,| and| &) ${NAME}){0,6})(?<mark>[,:]) |(?<single>(?=@)${NAME}(?= )|(?:ask|tell) ${NAME}(?= to )))`;

/** Words that open a sentence and are followed by a comma, as a name would be. */
const NOT_NAMES =
  /^(?:again|all|also|anyway|btw|first|folks|fyi|good|great|hello|hey|hi|hmm|however|instead|last|later|meanwhile|next|no|now|ok|okay|otherwise|please|right|second|so|sorry|sure|thanks|then|third|today|tomorrow|well|yes|\w{2,}(?:al|ent|ant|ate|ck|ct|st|ar|ic|us|b)ly)$/i;

/** A sentence for each name that opens the request and is no active member's, since routing passes over it. */
export function unknownAddressees(text: string, roster: readonly Member[]): string[] {
  const { listed, mark, single } = new RegExp(OPENING, 'iu').exec(text)?.groups ?? {};
  if (addressesTeam(text)) return [];
  const names = listed?.split(/, | and | & /i) ?? single?.split(' ').slice(-1) ?? [];
  return names.flatMap((name) => {
    if (NOT_NAMES.test(name) || memberCalled(roster, name)) return [];
    const former = findMember(roster, name);
    if (former) return `${former.name} is no longer active.`;
    const near = nearestMember(roster, name);
    // Before a colon, a word is more often a topic, as in "Bug: ...".
    if (!near && (mark === ':' || !/^[@\p{Lu}]/u.test(name))) return [];
    return `No one on the team is called "${name}".${near ? ` Did you mean "${near.name}"?` : ''}`;
  });
}

function nearestMember(roster: readonly Member[], name: string): Member | undefined {
  const typed = name.toLowerCase().replace('@', '');
  const letters = (word: string): string => [...word].sort().join('');
  // Swapped letters count as two edits, but are the likelier slip.
  const editsTo = (known: string): number => (letters(typed) === letters(known) ? 0 : distance(typed, known));
  return roster
    .filter(({ active }) => active)
    .map((member) => ({ member, edits: editsTo(member.name.split(' ')[0]!.toLowerCase()) }))
    .filter(({ edits }) => edits <= (typed.length > 5 ? 2 : 1))
    .sort((a, b) => a.edits - b.edits)[0]?.member;
}

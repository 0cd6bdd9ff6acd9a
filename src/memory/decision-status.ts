import { oneLine } from '../text.ts';
import { fieldReader } from './entry-text.ts';
import type { MemoryEntry } from './memory-entries.ts';

const status = fieldReader('status');
const supersededBy = fieldReader('superseded by');
const supersedes = fieldReader('supersedes');
const standing = fieldReader('standing|permanent');

type Decision = Pick<MemoryEntry, 'title' | 'text'>;

/** The ids that a decision replaces. They are followed by a title in brackets, which is only for readers. */
export function supersededIds({ text }: Decision): string[] {
  return (
    supersedes(text)
      ?.split('(', 1)[0]!
      .match(/[0-9a-f]{8}[0-9a-f-]*/g) ?? []
  );
}

/** False only if no entry in `text` has ids that it replaces. */
export function maySupersede(text: string): boolean {
  return /^\W{0,8}_{0,2}supersedes/im.test(text);
}

/** Whether the entry says of itself that it no longer holds, as teams mark it by hand. */
export function saysSuperseded({ title, text }: Decision): boolean {
  if (![title, text].some((part) => /superseded/i.test(part))) return false;
  const subsection = text.indexOf('\n#');
  const opening = subsection < 0 ? text : text.slice(0, subsection);
  const stated = status(opening) ?? /^#{2,4} Status\s{1,6}(\S.*)/im.exec(text)?.[1] ?? '';
  return (
    /[([]superseded\b|(?:^|: )superseded ?[:—–-]/i.test(title) ||
    /^\P{L}{0,8}superseded/iu.test(stated) ||
    supersededBy(opening) !== undefined
  );
}

const RULE_TITLE =
  /\b(?:user|team|owner|standing|permanent) directive|\b(?:standing|permanent) (?:rule|order|policy)|[([](?:permanent|standing|directive)[)\]]|(?:^|: )(?:always |never |(?:directive|permanent|rule) ?(?:[:—–-]|$))/i;

/** Whether a decision is a permanent rule, which age does not retire. */
export function isStanding({ title, text }: Decision): boolean {
  if (RULE_TITLE.test(oneLine(title))) return true;
  const opening = text.slice(0, 2000);
  return (
    /standing|permanent/i.test(opening) &&
    (/^(?:yes|true)/i.test(standing(opening) ?? '') ||
      /^\P{L}{0,8}(?:permanent|standing)/iu.test(status(opening) ?? ''))
  );
}

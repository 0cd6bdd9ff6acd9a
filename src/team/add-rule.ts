import { UsageError } from '../errors.ts';
import { slugify } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { refuseIfGenerated } from './generated.ts';
import { editDocument } from './markdown/edit.ts';
import { oneLine, plain } from './markdown/lines.ts';
import { memberCalled } from './matching/named.ts';
import { readRoster, requireMember } from './roster.ts';
import { findRule, setRoutingRule, type NewRule } from './routing-edits.ts';
import { isGlob, ownersOf, parseRouting, readRouting } from './routing.ts';

export interface WrittenRule extends NewRule {
  /** Who had this work before, if a rule for it existed. */
  formerOwners?: string[];
}

export async function planRoutingRule(draft: Draft, given: NewRule): Promise<WrittenRule> {
  await refuseIfGenerated(draft, 'routing.md');
  const [roster, { rules }] = [await readRoster(draft.state), await readRouting(draft.state)];
  const typed = oneLine(given.subject).replace(/^`(.*)`$/, '$1');
  const subject = isGlob(typed.replaceAll('\\', '/')) ? typed.replaceAll('\\', '/') : plain(typed);
  const owners = given.owners
    .flatMap(ownersOf)
    .map((name) => (memberCalled(roster, name) ?? requireMember(roster, name)).name);
  if (owners.length === 0) throw new UsageError('Say who gets this work, with --to NAME.');
  const rule = { ...given, subject, owners: [...new Set(owners)] };
  await editDocument(draft, 'routing.md', (text) => {
    const edited = setRoutingRule(text, rule);
    if ((slugify(subject) || isGlob(subject)) && findRule(parseRouting(edited).rules, subject)) return edited;
    throw new UsageError(`"${given.subject}" cannot be a rule. Give a kind of work in words, or one glob.`);
  });
  return { ...rule, formerOwners: findRule(rules, subject)?.owners };
}

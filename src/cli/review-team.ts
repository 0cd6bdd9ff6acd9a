import * as prompts from '@clack/prompts';
import { messageOf, RefusedError } from '../errors.ts';
import { checkName } from '../team/naming/cast-name.ts';
import { profileOf } from '../team/new-charter.ts';
import type { ProposedMember } from '../team/propose-team.ts';
import { roleIdOf } from '../team/roles.ts';
import { slugify } from '../text.ts';
import { memberTable } from './describe-init.ts';

export async function confirm(message: string): Promise<boolean> {
  return (await prompts.confirm({ message })) === true;
}

/** Lets a person change the proposed team until they accept it. */
export async function reviewTeam(proposed: readonly ProposedMember[]): Promise<ProposedMember[]> {
  let members = [...proposed];
  for (;;) {
    prompts.note(memberTable(members), 'Proposed team');
    const changeable = members.filter(({ role }) => roleIdOf(role) !== 'scribe');
    const actions = [
      'Accept',
      'Add a member',
      ...(changeable.length > 0 ? ['Remove a member', 'Rename a member'] : []),
    ];
    const action = await choose('Is this the team that you want?', actions, (label) => label);
    if (action === 'Accept') return members;
    if (action === 'Add a member') {
      const role = await ask('Role', (text) =>
        slugify(text) ? undefined : 'Give a role, such as Security.',
      );
      const name = await askName(members, profileOf(role).name);
      members.push({ name, role, reason: 'You asked for it.' });
      continue;
    }
    const chosen = await choose('Which one?', changeable, ({ name, role }) => `${name} (${role})`);
    const others = members.filter((member) => member !== chosen);
    if (action === 'Remove a member') members = others;
    else members[members.indexOf(chosen)] = { ...chosen, name: await askName(others, chosen.name) };
  }
}

function askName(others: readonly ProposedMember[], suggestion: string): Promise<string> {
  const problemWith = (name: string): string | undefined => {
    try {
      checkName(name);
    } catch (error) {
      return messageOf(error);
    }
    return others.some((other) => slugify(other.name) === slugify(name)) ? `${name} is taken.` : undefined;
  };
  return ask('Name', problemWith, suggestion);
}

async function ask(
  message: string,
  problemWith: (text: string) => string | undefined,
  suggestion = '',
): Promise<string> {
  const text = await prompts.text({
    message,
    placeholder: suggestion,
    validate: (typed) => problemWith(typed?.trim() || suggestion),
  });
  return answered(text).trim() || suggestion;
}

async function choose<T>(message: string, items: readonly T[], label: (item: T) => string): Promise<T> {
  const options = items.map((item, value) => ({ value, label: label(item) }));
  return items[answered(await prompts.select({ message, options }))]!;
}

function answered<T>(answer: T): Exclude<T, symbol> {
  if (prompts.isCancel(answer)) throw new RefusedError('Cancelled. No team was written.');
  return answer as Exclude<T, symbol>;
}

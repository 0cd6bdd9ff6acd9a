import {
  addOptionalMember,
  removeOptionalMember,
  type RosterChange,
} from '../../upgrade/optional-members.ts';
import { defineCommand, type Command } from '../command.ts';

const OUTCOMES: Record<RosterChange['outcome'], string> = {
  added: 'was added to the roster.',
  present: 'is on the roster already.',
  removed: 'was removed from the roster. Its charter and history stay.',
  absent: 'is not on the roster.',
  kept: 'stays: "squad roster add" did not write its row as it stands. Edit team.md to remove it.',
};

function rosterCommand(
  verb: string,
  summary: string,
  operation: typeof addOptionalMember,
  hidden = false,
): Command {
  return defineCommand({
    name: `roster ${verb}`,
    args: '<member>',
    summary,
    example: `squad roster ${verb} rai`,
    writes: true,
    hidden,
    async run({ args: [member], open }) {
      const changes = await operation(await open(), { member: member! });
      return {
        data: changes,
        text: changes.map(({ id, outcome }) => `${id} ${OUTCOMES[outcome]}`).join('\n'),
      };
    },
  });
}

const REMOVE = 'Remove rows that "squad roster add" wrote';

export default [
  rosterCommand('add', 'Put an optional built-in on the roster: rai, fact-checker or all', addOptionalMember),
  rosterCommand('remove', REMOVE, removeOptionalMember),
  ...['disable', 'uninstall'].map((alias) => rosterCommand(alias, REMOVE, removeOptionalMember, true)),
];

import { UsageError } from '../../errors.ts';
import { listMembers } from '../../team/list-team.ts';
import { defineCommand } from '../command.ts';
import { table } from '../output.ts';

const changes = () => import('../../upgrade/team-changes.ts');

export default [
  defineCommand({
    name: 'cast',
    summary: 'List the team or, with --role, hire a member',
    example: 'squad cast --name Wren --role "Backend Dev"',
    options: {
      role: { value: 'ROLE', help: 'Hire for this role; any title works' },
      name: { value: 'NAME', help: 'The name; by default one from the casting policy' },
      human: { help: 'Add a person: no charter, and never spawned' },
      universe: { value: 'NAME', help: 'Take the name from this universe' },
    },
    writes: true,
    async run({ options: { role, name, human, universe }, open }) {
      if (role !== undefined) {
        const member = await (await changes()).hireMember(await open(), { role, name, human, universe });
        return {
          data: member,
          text: `${member.name} joined the team as ${member.role}${human ? ' (human)' : ''}.`,
        };
      }
      if (name !== undefined || human || universe) throw new UsageError('To hire, add --role ROLE.');
      const members = await listMembers(await open());
      const rows = members.map((member) => [
        member.name,
        member.role,
        member.kind === 'human' ? 'Human' : member.status,
      ]);
      return {
        data: members,
        text: table(rows) || 'The team has no members. Run "squad init" or "squad cast --role ROLE".',
      };
    },
  }),
  defineCommand({
    name: 'cast rename',
    args: '<name> <new-name>',
    summary: 'Rename a member in the roster, charter, rules and registry',
    example: 'squad cast rename Tester Moss',
    writes: true,
    async run({ args: [name, to], open }) {
      const member = await (await changes()).renameMember(await open(), { name: name!, to: to! });
      return { data: member, text: `${name} is now ${member.name}.` };
    },
  }),
  defineCommand({
    name: 'cast retire',
    args: '<name>',
    summary: "Take a member off the team; an agent's files go to agents/_alumni",
    example: 'squad cast retire Moss --successor Wren',
    options: {
      successor: { value: 'NAME', help: 'Who gets their routing rules; by default a peer, else the Lead' },
    },
    writes: true,
    async run({ args: [name], options, open }) {
      const retired = await (
        await changes()
      ).retireMember(await open(), { name: name!, successor: options.successor });
      return {
        data: retired,
        text: `${retired.member.name} has retired.${retired.successor ? ` Their work goes to ${retired.successor}.` : ''}`,
      };
    },
  }),
];

import {
  addCeremony,
  enableCeremony,
  listCeremonies,
  runCeremony,
  skipCeremony,
} from '../../team/ceremony-operations.ts';
import { defineCommand, type Command } from '../command.ts';
import { table } from '../output.ts';
import { requiredOption } from '../parse-arguments.ts';

function switchCommand(verb: 'enable' | 'disable', summary: string): Command {
  return defineCommand({
    name: `ceremony ${verb}`,
    args: '<name...>',
    summary,
    example: `squad ceremony ${verb} "Design Review"`,
    writes: true,
    async run({ args, open }) {
      const ceremony = await enableCeremony(await open(), {
        name: args.join(' '),
        enabled: verb === 'enable',
      });
      return { data: ceremony, text: `${ceremony.name} is ${verb}d.` };
    },
  });
}

export default [
  defineCommand({
    name: 'ceremony list',
    summary: "List the team's ceremonies, and when each is due",
    example: 'squad ceremony list',
    async run({ open }) {
      const ceremonies = await listCeremonies(await open());
      const rows = ceremonies.map(({ name, enabled, trigger, when, condition }) => [
        name,
        enabled ? 'enabled' : 'disabled',
        trigger === 'auto' ? `${when} ${condition || 'every task'}` : 'on request',
      ]);
      return {
        data: ceremonies,
        text: table(rows) || 'There are no ceremonies. Add one with "squad ceremony add".',
      };
    },
  }),
  defineCommand({
    name: 'ceremony add',
    args: '<name...>',
    summary: 'Add a ceremony to ceremonies.md',
    example: 'squad ceremony add "Threat Model" --condition "payments or login" --agenda "List the assets"',
    options: {
      condition: { value: 'TEXT', help: 'Words in a request that make it due' },
      trigger: { value: 'auto|manual', help: 'By default auto if there is a condition' },
      when: { value: 'before|after', help: 'Before the work, the default, or after it' },
      facilitator: { value: 'NAME', help: 'By default the Lead' },
      participants: { value: 'NAMES', help: 'all, all-relevant (the default), all-involved, or names' },
      'time-budget': { value: 'TEXT', help: 'How long it may take' },
      agenda: { value: 'ITEM', multiple: true, help: 'One item of the agenda' },
    },
    writes: true,
    async run({ args, options, open }) {
      const input = { ...options, name: args.join(' '), timeBudget: options['time-budget'] };
      const ceremony = await addCeremony(await open(), input as Parameters<typeof addCeremony>[1]);
      return { data: ceremony, text: `Added ${ceremony.name}.` };
    },
  }),
  switchCommand('enable', 'Let a ceremony become due again'),
  switchCommand('disable', 'Stop a ceremony from becoming due'),
  defineCommand({
    name: 'ceremony skip',
    args: '<name...>',
    summary: 'Leave a ceremony out for one task',
    example: 'squad ceremony skip "Design Review" --task 42',
    options: { task: { value: 'ID', help: 'The task' } },
    writes: true,
    async run({ args, options, open }) {
      const ceremony = await skipCeremony(await open(), {
        name: args.join(' '),
        task: requiredOption('task', options.task),
      });
      return { data: ceremony, text: `${ceremony.name} is skipped for ${options.task}.` };
    },
  }),
  defineCommand({
    name: 'ceremony run',
    args: '<name...>',
    summary: 'Give the facilitator the agenda and the participants',
    example: 'squad ceremony run retro --task 42',
    options: {
      task: { value: 'ID', help: 'Count it as held for this task, and invite those involved' },
      topic: { value: 'TEXT', help: 'What it is about; invites those whom it is routed to' },
      agent: { value: 'NAME', multiple: true, help: 'A member whom it concerns' },
    },
    writes: true,
    async run({ args, options: { task, topic, agent }, open }) {
      const meeting = await runCeremony(await open(), { name: args.join(' '), task, topic, agents: agent });
      return { data: meeting, text: meeting.text };
    },
  }),
];

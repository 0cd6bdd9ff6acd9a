import { describeWaiting } from '../../memory/waiting.ts';
import { clearHandoff, handOff, listHandoffs } from '../../team/handoff.ts';
import { defineCommand } from '../command.ts';

export default [
  defineCommand({
    name: 'handoff add',
    args: '<what...>',
    summary: 'Hand work to a person; status and briefings list it until it is cleared',
    example: 'squad handoff add "Sign off the checkout design" --to Ada',
    options: {
      to: { value: 'NAME', help: 'A human member; by default the user' },
      by: { value: 'NAME', help: 'Who is asking' },
      details: { value: 'TEXT', help: 'What they need to know' },
    },
    writes: true,
    async run({ args, options, open }) {
      const item = await handOff(await open(), { ...options, title: args.join(' ') });
      return {
        data: item,
        text: `Waiting for ${item.human}: ${item.title}\nWhen that is done, run "squad handoff clear ${item.id}".`,
      };
    },
  }),
  defineCommand({
    name: 'handoff list',
    summary: 'List the work that waits for a person, oldest first',
    example: 'squad handoff list',
    async run({ open }) {
      const items = await listHandoffs(await open());
      return {
        data: items,
        text: items.map(describeWaiting).join('\n') || 'Nothing is waiting for a person.',
      };
    },
  }),
  defineCommand({
    name: 'handoff clear',
    args: '<id>',
    summary: 'Mark handed-off work as done',
    example: 'squad handoff clear 3f9a1c2e',
    writes: true,
    async run({ args: [id], open }) {
      const item = await clearHandoff(await open(), { id: id! });
      return { data: item, text: `Cleared: ${item.title}` };
    },
  }),
];

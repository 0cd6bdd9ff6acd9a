import { briefing } from '../../memory/briefing.ts';
import { defineCommand } from '../command.ts';
import { numberOption } from '../parse-arguments.ts';

export default defineCommand({
  name: 'context',
  args: '<agent>',
  summary: 'Brief an agent: its charter, the standing rules, and the memory that matters for a task',
  example: 'squad context wren --task "Add retries to the payment client"',
  options: {
    task: { value: 'TEXT', help: 'What the agent is about to do' },
    budget: { value: 'CHARS', help: 'The most characters to print (default 16000)' },
  },
  async run({ args: [agent = ''], options, open }) {
    const result = await briefing(await open(), {
      agent,
      task: options.task,
      budget: numberOption('budget', options.budget),
    });
    return { data: result, text: result.text };
  },
});

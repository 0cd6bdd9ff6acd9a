import { describeExplanation } from '../../memory/notes/describe-notes.ts';
import { why } from '../../memory/notes/why.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  name: 'why',
  args: '<path[:line]>',
  summary: 'Show the decisions attached to the commits that made a file or a line',
  example: 'squad why src/cart.js:42',
  async run({ args: [target], options, open }) {
    const cwd = 'team-root' in options ? undefined : process.cwd();
    const explanation = await why(await open(), { target: target!, cwd });
    return { data: explanation, text: describeExplanation(explanation) };
  },
});

import { formatLog } from '../../memory/history/format-changes.ts';
import { log } from '../../memory/history/log.ts';
import { defineCommand } from '../command.ts';
import { numberOption } from '../parse-arguments.ts';

export default defineCommand({
  name: 'log',
  args: '[key]',
  summary: 'Show who changed which entries of memory, and when',
  example: 'squad log decisions.md --since "7 days ago"',
  options: {
    agent: { value: 'NAME', help: 'Only changes by this agent or person' },
    since: { value: 'DATE', help: 'Only changes from this day on' },
    limit: { value: 'N', short: 'n', help: 'The most changes to show (default 20)' },
  },
  async run({ args: [key], options: { agent, since, limit }, open }) {
    const entries = await log(await open(), { key, agent, since, limit: numberOption('limit', limit) });
    return { data: entries, text: formatLog(entries) };
  },
});

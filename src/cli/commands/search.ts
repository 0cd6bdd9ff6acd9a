import { formatHits, search } from '../../memory/search.ts';
import { defineCommand } from '../command.ts';
import { numberOption } from '../parse-arguments.ts';

export default defineCommand({
  name: 'search',
  args: '<query...>',
  summary: 'Find entries in memory, archives, logs, skills and transcripts; an id gives that entry whole',
  example: 'squad search "cache invalidation" --since 2031-04-01',
  options: {
    agent: { value: 'NAME', help: 'Only entries by this agent' },
    since: { value: 'DATE', help: 'Only entries from this day on' },
    limit: { value: 'N', help: 'The most entries to show (default 10)' },
    full: { help: 'Show whole entries' },
  },
  async run({ args, options: { agent, since, limit, full }, open }) {
    const hits = await search(await open(), {
      query: args.join(' '),
      agent,
      since,
      limit: numberOption('limit', limit),
      full,
    });
    return { data: hits, text: formatHits(hits) };
  },
});

import { diff } from '../../memory/history/diff.ts';
import { formatDiff } from '../../memory/history/format-changes.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  name: 'diff',
  args: '[from] [to]',
  summary: 'Show the entries that differ between two revisions or dates; by default, the latest change',
  example: 'squad diff yesterday',
  options: { key: { value: 'KEY', help: 'Only this file or folder' } },
  async run({ args: [from, to], options: { key }, open }) {
    const changes = await diff(await open(), { from, to, key });
    return { data: changes, text: formatDiff(changes) };
  },
});

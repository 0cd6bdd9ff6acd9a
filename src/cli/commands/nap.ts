import { formatNap, nap } from '../../memory/nap.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  name: 'nap',
  summary: 'Fold the inbox into decisions.md and move old entries to archives',
  example: 'squad nap --dry-run',
  options: { deep: { help: 'Compact to half the usual sizes' } },
  writes: true,
  async run({ options: { deep }, open }) {
    const result = await nap(await open(), { deep });
    return { data: result, text: formatNap(result) };
  },
});

import { listUndo, undo } from '../../transaction/undo.ts';
import { defineCommand } from '../command.ts';
import { table } from '../output.ts';

export default defineCommand({
  name: 'undo',
  args: '[id]',
  summary: 'Take back the newest command that changed something; entries written since then stay',
  example: 'squad undo --list',
  options: { list: { help: 'List the commands that can be taken back' } },
  writes: true,
  async run({ args: [id], options, open }) {
    const workspace = await open();
    if (options.list) {
      const entries = await listUndo(workspace);
      const rows = entries.map((entry) => [
        entry.id,
        entry.time.replace(/\.\d+/, ''),
        entry.command,
        entry.message + (entry.undone ? ' (undone)' : ''),
      ]);
      return { data: entries, text: table(rows) || 'There is nothing to undo.' };
    }
    const entry = await undo(workspace, { id });
    return { data: entry, text: `Undid "${entry.message}" (${entry.command}, ${entry.id}).` };
  },
});

import { relativePath } from '../../files.ts';
import { importTeam } from '../../upgrade/import-team.ts';
import { ALLOW_SECRET, defineCommand } from '../command.ts';
import { describeSummary, REFUSED_GITHUB_FLAGS } from '../describe-team-file.ts';
import { openOrStart } from '../open-or-start.ts';

export default defineCommand({
  name: 'import',
  args: '<file>',
  summary: 'Set up a team from an export',
  example: 'squad import squad-export.json',
  options: {
    force: { help: 'Archive the present team and replace it' },
    verbatim: { help: 'Restore exact bytes; histories are not split into portable and project knowledge' },
    ...ALLOW_SECRET,
  },
  refused: REFUSED_GITHUB_FLAGS,
  writes: true,
  async run(context) {
    const { force, verbatim, 'allow-secret': allowSecret } = context.options;
    const file = context.args[0]!;
    const imported = await importTeam(await openOrStart(context), { file, force, verbatim, allowSecret });
    const lines = [
      `Imported the team (${describeSummary(imported)}) from ${file}.`,
      imported.archive &&
        `The previous team is archived in ${relativePath(process.cwd(), imported.archive)}; "squad undo" brings it back.`,
      imported.held &&
        'The new memory replaces the old for everyone, so hooks hold it back until you run "squad sync".',
      'Commit the changes to share the team.',
    ];
    return { data: imported, text: lines.filter(Boolean).join('\n') };
  },
});

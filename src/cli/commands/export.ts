import { exportTeam } from '../../sharing/export-team.ts';
import { personalTeamRoot } from '../../sharing/personal.ts';
import { defineCommand } from '../command.ts';
import { describeSummary, REFUSED_GITHUB_FLAGS } from '../describe-team-file.ts';

export default defineCommand({
  name: 'export',
  summary: 'Write the whole team, memory included, to one JSON file',
  example: 'squad export --out backups/team.json',
  options: {
    out: { value: 'FILE', help: 'Where to write it; by default squad-export.json' },
    force: { help: 'Replace the file even if it is not an export' },
    global: { help: 'Export your personal team' },
  },
  refused: REFUSED_GITHUB_FLAGS,
  writes: true,
  async run({ options: { out, force, global }, open }) {
    const workspace = await open(global ? { cwd: personalTeamRoot(), here: true } : {});
    const exported = await exportTeam(workspace, { out, force });
    return {
      data: exported,
      text: `Exported the team (${describeSummary(exported)}) to ${out ?? 'squad-export.json'}.\nIt holds all that the team knows about this project: read it before you share it.`,
    };
  },
});

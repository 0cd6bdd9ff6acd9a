import { UsageError } from '../../errors.ts';
import { linkTeam, unlinkTeam } from '../../upgrade/link-team.ts';
import { defineCommand } from '../command.ts';
import { openOrStart } from '../open-or-start.ts';

export default defineCommand({
  name: 'link',
  args: '[path]',
  summary: "Use another repository's team here; new decisions and histories stay in this project",
  example: 'squad link ../platform-team',
  options: { remove: { help: "End the link and use this project's own team" } },
  writes: true,
  async run(context) {
    const [path] = context.args;
    if ((path === undefined) === !context.options.remove)
      throw new UsageError(
        'Give either the path of a team, as in "squad link ../platform-team", or --remove.',
      );
    if (path === undefined) {
      const result = await unlinkTeam(await context.open());
      const next = result.hasOwnTeam ? '' : ' This project has no roster of its own: run "squad init".';
      return { data: result, text: `Removed the link.${next}` };
    }
    const link = await linkTeam(await openOrStart(context), { path });
    const lines = [
      `Linked to the team at ${link.teamRoot}. New decisions, histories and logs are written here.`,
      link.hidesOwnTeam &&
        'This project\'s own roster and charters stay, unused until "squad link --remove".',
    ];
    return { data: link, text: lines.filter(Boolean).join('\n') };
  },
});

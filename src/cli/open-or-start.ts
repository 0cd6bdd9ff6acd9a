import { locateTeam } from '../backends/locate-team.ts';
import type { Workspace } from '../backends/workspace.ts';
import type { Context } from './command.ts';

/** The team that any command would find or, if there is none, the folder in which one is to start. */
export async function openOrStart({
  open,
  options,
}: Pick<Context, 'open'> & { options: object }): Promise<Workspace> {
  const start =
    'team-root' in options ? String(options['team-root']) : process.env.SQUAD_TEAM_ROOT || process.cwd();
  return open({ here: !(await locateTeam(start)) });
}

import * as z from 'zod/mini';
import { MissingError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { planLink, planUnlink, type Link } from '../sharing/link.ts';
import { change } from '../transaction/change.ts';
import { planInstall } from './install.ts';

/** `hidesOwnTeam` says that the project has a roster of its own, which is not used while the link lasts. */
export const linkTeam = defineOperation(
  z.object({ path: z.string() }),
  (workspace, { path }): Promise<Link & { hidesOwnTeam: boolean }> => {
    // The link that is being replaced may lead nowhere.
    workspace.plannedLink = { kind: 'none' };
    return change(workspace, { message: `Link to the team at ${path}` }, async (draft) => {
      const link = planLink(draft, path);
      await planInstall(draft);
      return { ...link, hidesOwnTeam: draft.files.exists(draft.pathOf('team.md')) };
    });
  },
);

export const unlinkTeam = defineOperation(
  z.object({}),
  async (workspace): Promise<{ hasOwnTeam: boolean }> => {
    if ((workspace.config.teamRoot ?? '.') === '.')
      throw new MissingError('This project is not linked to another team.');
    workspace.plannedLink = { kind: 'none' };
    return change(workspace, { message: 'Remove the link to another team' }, async (draft) => {
      planUnlink(draft);
      await planInstall(draft);
      return { hasOwnTeam: await draft.state.exists('team.md') };
    });
  },
);

import { personalTeamRoot } from '../../sharing/personal.ts';
import { upgrade } from '../../upgrade/upgrade.ts';
import { ALLOW_SECRET, defineCommand } from '../command.ts';
import { describeUpgrade } from '../describe-upgrade.ts';
import { INSTALL_OPTIONS, installChoices } from '../install-options.ts';

const INSTALL_INSTEAD = 'Install the newer release the way you installed this one, then run "squad upgrade".';

export default defineCommand({
  name: 'upgrade',
  summary: "Bring the team's files up to this release, or move its memory to another backend",
  example: 'squad upgrade --state-backend orphan',
  options: {
    'state-backend': {
      value: 'NAME',
      help: 'Move memory to local, orphan, two-layer or git-notes, and commit the change',
    },
    'no-commit': { help: 'With --state-backend: stage the change and leave the commit to you' },
    'migrate-directory': { help: 'Rename .ai-team/ to .squad/, and scrub e-mail addresses from it' },
    ...INSTALL_OPTIONS,
    force: { help: 'Back up and replace edited files instead of merging them' },
    global: { help: 'Upgrade your personal team' },
    ...ALLOW_SECRET,
  },
  refused: { self: INSTALL_INSTEAD, insider: INSTALL_INSTEAD },
  writes: true,
  async run({ options, open }) {
    const workspace = await open(options.global ? { cwd: personalTeamRoot(), here: true } : {});
    const result = await upgrade(workspace, {
      stateBackend: options['state-backend'],
      commit: !options['no-commit'],
      allowSecret: options['allow-secret'],
      migrateDirectory: options['migrate-directory'],
      ...installChoices(options),
      force: options.force,
    });
    return {
      data: result,
      text: describeUpgrade(result, { askedToMove: options['state-backend'] !== undefined }),
    };
  },
});

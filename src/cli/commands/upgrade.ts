import { upgrade } from '../../upgrade/upgrade.ts';
import { ALLOW_SECRET, defineCommand } from '../command.ts';
import { describeMove } from '../describe-move.ts';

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
    ...ALLOW_SECRET,
  },
  writes: true,
  async run({ options, open }) {
    const move = await upgrade(await open(), {
      stateBackend: options['state-backend'],
      commit: !options['no-commit'],
      allowSecret: options['allow-secret'],
    });
    return { data: move, text: describeMove(move) };
  },
});

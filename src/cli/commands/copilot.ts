import { UsageError } from '../../errors.ts';
import { setCopilot } from '../../upgrade/team-changes.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  name: 'copilot',
  summary: "Add GitHub's Copilot coding agent to the team, or remove it",
  example: 'squad copilot --auto-assign',
  options: {
    off: { help: 'Remove @copilot and its instructions' },
    'auto-assign': { help: 'Have the workflows assign it issues labelled squad:copilot' },
    'no-auto-assign': { help: 'Stop that' },
  },
  writes: true,
  async run({ options, open }) {
    if (options['auto-assign'] && options['no-auto-assign'])
      throw new UsageError('Give either --auto-assign or --no-auto-assign.');
    const autoAssign = options['no-auto-assign'] ? false : options['auto-assign'];
    const data = await setCopilot(await open(), { member: !options.off, autoAssign });
    const text = data.member
      ? `@copilot is on the team, with auto-assignment ${data.autoAssign ? 'on' : 'off'}. It reads .github/copilot-instructions.md.`
      : '@copilot is off the team.';
    return { data, text };
  },
});

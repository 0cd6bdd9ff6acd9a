import { UsageError } from '../../errors.ts';
import { initLoop } from '../../run/loop/init-loop.ts';
import { plural } from '../../text.ts';
import { defineCommand } from '../command.ts';
import { refusedSwitches, ROUND_OPTIONS, roundInput } from '../rounds.ts';

const OFF_BY_DEFAULT = 'It is off unless you ask for it: leave the flag out.';

export default defineCommand({
  name: 'loop',
  summary: 'Give the prompt in loop.md to your agent CLI, cycle after cycle',
  example: 'squad loop --interval 5 --copilot-flags "--allow-tool write"',
  options: {
    init: { help: 'Write a starter loop file' },
    file: { value: 'FILE', help: "The loop file (default: loop.md beside the team's folder)" },
    ...ROUND_OPTIONS,
  },
  refused: {
    ...refusedSwitches({
      execute: 'A loop always runs its prompt. For issues, use "squad triage --execute".',
      'decision-hygiene':
        'Ask for "squad nap" in the loop\'s prompt, or use "squad triage --decision-hygiene".',
    }),
    'no-self-pull': OFF_BY_DEFAULT,
    'no-monitor-email': OFF_BY_DEFAULT,
    'no-monitor-teams': OFF_BY_DEFAULT,
  },
  writes: true,
  async run({ options, json, dryRun, open }) {
    const { file } = options;
    if (options.init) {
      const created = await initLoop(await open(), { file });
      const command = file ? `squad loop --file ${file}` : 'squad loop';
      return {
        data: { file: created },
        text: `Created ${created}. Write your prompt in it, set "configured: true", then run "${command}".`,
      };
    }
    if (dryRun)
      throw new UsageError(
        'What an agent will do cannot be previewed: --dry-run goes with --init. Try --once.',
      );
    const [{ loop }, { roundOutput }, { untilStopped }] = await Promise.all([
      import('../../run/loop/loop.ts'),
      import('../shell/round-output.ts'),
      import('../until-stopped.ts'),
    ]);
    const { report, warn } = roundOutput(options['log-file'], json);
    const workspace = await open({ face: 'background', warn });
    const result = await untilStopped((signal) =>
      loop(workspace, { ...roundInput(options), file, signal, report }),
    );
    const text = options.once
      ? ''
      : `Stopped after ${plural(result.rounds, 'cycle')}; ${result.failed} failed.`;
    return { data: result, text, exitCode: options.once ? result.failed : 0 };
  },
});

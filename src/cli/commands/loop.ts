import { UsageError } from '../../errors.ts';
import { initLoop, loop } from '../../run/loop/loop.ts';
import { plural } from '../../text.ts';
import { defineCommand } from '../command.ts';
import { NO_RETRO, ROUND_OPTIONS, roundInput, roundOutput } from '../rounds.ts';
import { untilStopped } from '../until-stopped.ts';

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
    retro: NO_RETRO,
    'decision-hygiene':
      'Ask for "squad nap" in the loop\'s prompt, or use "squad triage --decision-hygiene".',
  },
  writes: true,
  async run({ options, json, dryRun, open }) {
    const { file } = options;
    if (options.init) {
      const created = await initLoop(await open(), { file });
      return {
        data: { file: created },
        text: `Created ${created}. Write your prompt in it, set "configured: true", then run "squad loop".`,
      };
    }
    if (dryRun)
      throw new UsageError(
        'What an agent will do cannot be previewed: --dry-run goes with --init. Try --once.',
      );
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

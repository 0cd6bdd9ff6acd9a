import type { InstanceRecord } from '../../run/rounds/instance.ts';
import { triage, triageHealth } from '../../run/triage/triage.ts';
import { plural } from '../../text.ts';
import { defineCommand } from '../command.ts';
import { numberOption } from '../parse-arguments.ts';
import { NO_RETRO, ROUND_OPTIONS, roundInput, roundOutput } from '../rounds.ts';
import { untilStopped } from '../until-stopped.ts';

const NO_BOARD = "Use the project board's own workflows on the squad:<member> labels.";
const LACKING = {
  board: NO_BOARD,
  'two-pass': 'One listing of the issues is all that a cycle needs.',
  'wave-dispatch': 'Use --execute with --max-concurrent.',
  retro: NO_RETRO,
};

export default defineCommand({
  name: 'triage',
  summary: 'Route and label open issues that have the "squad" label, and optionally work on them',
  example: 'squad triage --once --dry-run',
  options: {
    execute: { help: 'Have agents work on their issues, each in a git worktree' },
    'max-concurrent': { value: 'N', help: 'How many issues to work on at once (default 1)' },
    ...ROUND_OPTIONS,
    'decision-hygiene': { help: 'Run "squad nap" in each cycle in which it is due' },
    'no-self-pull': { help: 'Turn off what config.json turns on' },
    'no-monitor-email': { help: 'Turn off what config.json turns on' },
    'no-monitor-teams': { help: 'Turn off what config.json turns on' },
    'no-decision-hygiene': { help: 'Turn off what config.json turns on' },
    health: { help: 'Say whether triage is running in this clone, and how its last cycle went' },
  },
  refused: {
    ...LACKING,
    ...Object.fromEntries(
      Object.keys(LACKING).map((flag) => [`no-${flag}`, 'It is always off: leave the flag out.']),
    ),
    'board-project': NO_BOARD,
  },
  writes: true,
  async run({ options, json, dryRun, open }) {
    if (options.health) {
      const running = await triageHealth(await open());
      return { data: running, text: running ? describeHealth(running) : 'Triage is not running.' };
    }
    const switched = (
      flag: 'self-pull' | 'monitor-email' | 'monitor-teams' | 'decision-hygiene',
    ): boolean | undefined => (options[`no-${flag}`] ? false : options[flag]);
    const { report, warn } = roundOutput(dryRun ? undefined : options['log-file'], json);
    const workspace = await open({ face: 'background', warn });
    const result = await untilStopped((signal) =>
      triage(workspace, {
        ...roundInput(options),
        execute: options.execute,
        maxConcurrent: numberOption('max-concurrent', options['max-concurrent']),
        selfPull: switched('self-pull'),
        monitorEmail: switched('monitor-email'),
        monitorTeams: switched('monitor-teams'),
        decisionHygiene: switched('decision-hygiene'),
        signal,
        report,
      }),
    );
    return { data: result, text: '', exitCode: options.once || dryRun ? result.failed : 0 };
  },
});

function describeHealth({ pid, started, rounds, lastRound }: InstanceRecord): string {
  const running = `Triage is running as process ${pid}, since ${started}: ${plural(rounds, 'cycle')} finished.`;
  if (!lastRound) return running;
  return `${running}\nThe last ended at ${lastRound.ended}${lastRound.failure ? ` and failed: ${lastRound.failure}` : '.'}`;
}

import type { InstanceRecord } from '../../run/rounds/instance.ts';
import { triage, triageHealth } from '../../run/triage/triage.ts';
import { plural } from '../../text.ts';
import { defineCommand } from '../command.ts';
import { numberOption } from '../parse-arguments.ts';
import { NO_BOARD, NO_FLEET, refusedSwitches, ROUND_OPTIONS, roundInput } from '../rounds.ts';
import { roundOutput } from '../shell/round-output.ts';
import { untilStopped } from '../until-stopped.ts';

const CONFIG_OFF = { help: 'Turn off what config.json turns on' } as const;
const NO_HOURS = 'Have your scheduler run "squad triage --once" at the hours that you want.';
const ALL_SHOWN = 'Every step is shown, and --log-file keeps a copy.';

export default defineCommand({
  name: 'triage',
  summary: 'Route and label open issues that have the "squad" label, and optionally work on them',
  example: 'squad triage --once --dry-run',
  options: {
    execute: { help: 'Have agents work on their issues, each in a git worktree' },
    'max-concurrent': { value: 'N', help: 'How many issues to work on at once (default 1)' },
    ...ROUND_OPTIONS,
    'decision-hygiene': { help: 'Run "squad nap" in each cycle in which it is due' },
    'no-execute': CONFIG_OFF,
    'no-self-pull': CONFIG_OFF,
    'no-monitor-email': CONFIG_OFF,
    'no-monitor-teams': CONFIG_OFF,
    'no-decision-hygiene': CONFIG_OFF,
    health: { help: 'Say whether triage is running in this clone, and how its last cycle went' },
  },
  refused: {
    ...refusedSwitches(),
    'board-project': NO_BOARD,
    'board-owner': NO_BOARD,
    'dispatch-mode': NO_FLEET,
    'auth-user': 'Choose the account with "gh auth switch", or set GH_TOKEN.',
    'overnight-start': NO_HOURS,
    'overnight-end': NO_HOURS,
    'sentinel-file': 'Stop it with Ctrl+C, or end the process that --health names.',
    'state-backend': 'The team has one backend. Change it with "squad upgrade --state-backend".',
    'notify-level': ALL_SHOWN,
    verbose: ALL_SHOWN,
  },
  writes: true,
  async run({ options, json, dryRun, open }) {
    if (options.health) {
      const running = await triageHealth(await open());
      return { data: running, text: running ? describeHealth(running) : 'Triage is not running.' };
    }
    const switched = (
      flag: 'execute' | 'self-pull' | 'monitor-email' | 'monitor-teams' | 'decision-hygiene',
    ): boolean | undefined => (options[`no-${flag}`] ? false : options[flag]);
    const { report, warn } = roundOutput(dryRun ? undefined : options['log-file'], json);
    const workspace = await open({ face: 'background', warn });
    const result = await untilStopped((signal) =>
      triage(workspace, {
        ...roundInput(options),
        execute: switched('execute'),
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

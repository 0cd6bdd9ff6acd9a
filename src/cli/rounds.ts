import type { OptionValues } from './command.ts';
import { numberOption } from './parse-arguments.ts';

/** The flags that `squad loop` and `squad triage` share. */
export const ROUND_OPTIONS = {
  interval: { value: 'MINUTES', help: 'How long to wait between cycles (default 10)' },
  timeout: { value: 'MINUTES', help: 'How long one run of the agent may take (default 30)' },
  once: { help: 'Run one cycle, and exit with 1 if it fails' },
  'agent-cmd': { value: 'COMMAND', help: 'Run this, with "-p PROMPT" added, as the agent' },
  'copilot-flags': {
    value: 'FLAGS',
    help: 'More flags for the agent CLI, such as the tools that it may use',
  },
  'self-pull': { help: 'Fast-forward the current branch before each cycle' },
  'monitor-email': { help: 'Have the agent look through email (needs the WorkIQ MCP server)' },
  'monitor-teams': { help: 'Have the agent look through Teams (needs the WorkIQ MCP server)' },
  'log-file': { value: 'FILE', help: 'Also append the output to this file, with times' },
} as const;

export const NO_BOARD = "Use the project board's own workflows on the squad:<member> labels.";
export const NO_FLEET = 'Use "squad triage --execute --max-concurrent N".';

/** Upstream's switches for `loop` and `triage` that we lack, each with what to use instead. */
const LACKING = {
  board: NO_BOARD,
  'two-pass': 'One listing of the issues is all that a cycle needs.',
  'wave-dispatch': NO_FLEET,
  'fleet-dispatch': NO_FLEET,
  retro: 'Use "squad ceremony run retrospective"; "squad route" says when one is due.',
  cleanup: 'Use "squad nap", or "squad triage --decision-hygiene".',
  'notes-promote': 'Use "squad notes promote".',
};

/** Those switches and any `others`, and the `--no-` form of each. */
export function refusedSwitches(others: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries({ ...LACKING, ...others }).flatMap(([flag, instead]) => [
      [flag, instead],
      [`no-${flag}`, 'It is always off: leave the flag out.'],
    ]),
  );
}

interface RoundInput {
  interval?: number;
  timeout?: number;
  once?: boolean;
  agentCmd?: string;
  copilotFlags?: string;
  selfPull?: boolean;
  monitorEmail?: boolean;
  monitorTeams?: boolean;
}

export function roundInput(options: OptionValues<typeof ROUND_OPTIONS>): RoundInput {
  return {
    interval: numberOption('interval', options.interval),
    timeout: numberOption('timeout', options.timeout),
    once: options.once,
    agentCmd: options['agent-cmd'],
    copilotFlags: options['copilot-flags'],
    selfPull: options['self-pull'],
    monitorEmail: options['monitor-email'],
    monitorTeams: options['monitor-teams'],
  };
}

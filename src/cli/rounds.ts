import { appendFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { Report } from '../run/rounds/repeat-rounds.ts';
import type { OptionValues } from './command.ts';
import { print, printError, warn } from './output.ts';
import { numberOption } from './parse-arguments.ts';
import { speakerLabel } from './shell/screen.ts';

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

export const NO_RETRO = 'Use "squad ceremony run retrospective"; "squad route" says when one is due.';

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

/** With `--json`, progress goes to standard error. */
export function roundOutput(
  logFile: string | undefined,
  json: boolean,
): { report: Report; warn(message: string): void } {
  if (logFile) appendFileSync(logFile, '', { mode: 0o600 });
  const log = (line: string): void => {
    if (logFile) appendFileSync(logFile, `${new Date().toISOString()} ${stripVTControlCharacters(line)}\n`);
  };
  return {
    report(line, speaker) {
      const text = (speaker ? speakerLabel(speaker) : '') + stripVTControlCharacters(line);
      (json ? printError : print)(text);
      log(text);
    },
    warn(message) {
      warn(message);
      log(message);
    },
  };
}

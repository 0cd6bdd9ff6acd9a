import { appendFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { messageOf, UsageError } from '../../errors.ts';
import type { Report } from '../../run/rounds/repeat-rounds.ts';
import { print, printError, warn } from '../output.ts';
import { speakerLabel } from './screen.ts';

/** Shows and logs what `loop` and `triage` report. With `--json`, progress goes to standard error. */
export function roundOutput(
  logFile: string | undefined,
  json: boolean,
): { report: Report; warn(message: string): void } {
  try {
    if (logFile) appendFileSync(logFile, '', { mode: 0o600 });
  } catch (error) {
    throw new UsageError(`--log-file needs a file that can be written: ${messageOf(error)}`);
  }
  const log = (line: string): void => {
    try {
      if (logFile)
        appendFileSync(logFile, `${new Date().toISOString()} ${stripVTControlCharacters(line)}\n`, {
          mode: 0o600,
        });
    } catch (error) {
      // Throwing here, in the middle of an agent's output, would end Squad and leave the agent running.
      warn(`Nothing more is written to ${logFile}: ${messageOf(error)}`);
      logFile = undefined;
    }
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

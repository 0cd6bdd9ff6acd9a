import { MissingError, UsageError } from '../../errors.ts';
import { findProgram } from '../../find-program.ts';
import { splitWords } from './split-words.ts';

/** A program, by its absolute path, and how to start it. */
export interface CommandLine {
  program: string;
  args: string[];
  /** Added to our own environment. */
  env?: Record<string, string>;
}

/** The command line that the user gave as the value of `flag`. */
export function parseCommandLine(flag: string, line: string): CommandLine {
  const [name, ...args] = splitWords(line);
  if (!name) throw new UsageError(`${flag} needs a command.`);
  const program = findProgram(name);
  if (!program) throw new MissingError(`"${name}" was not found. Install it, or correct ${flag}.`);
  return { program, args };
}

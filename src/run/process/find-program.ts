import * as fs from 'node:fs';
import * as path from 'node:path';
import { MissingError, UsageError } from '../../errors.ts';
import { splitWords } from './split-words.ts';

/** A program, by its absolute path, and how to start it. */
export interface CommandLine {
  program: string;
  args: string[];
  /** Added to our own environment. */
  env?: Record<string, string>;
}

/** Never looks in the current folder for a bare name, as Windows would: a repository must not supply the program. */
export function findProgram(name: string): string | undefined {
  const folders = /[\\/]/.test(name)
    ? ['.']
    : (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const endings = process.platform === 'win32' && !path.extname(name) ? ['.exe', '.cmd', '.bat'] : [''];
  return folders.flatMap((folder) => endings.map((end) => path.resolve(folder, name + end))).find(isProgram);
}

/** The command line that the user gave as the value of `flag`. */
export function parseCommandLine(flag: string, line: string): CommandLine {
  const [name, ...args] = splitWords(line);
  if (!name) throw new UsageError(`${flag} needs a command.`);
  const program = findProgram(name);
  if (!program) throw new MissingError(`"${name}" was not found. Install it, or correct ${flag}.`);
  return { program, args };
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

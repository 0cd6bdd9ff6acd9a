import * as path from 'node:path';
import { SERVER, type McpFile } from './host.ts';

export type Entry = Record<string, unknown>;

export function isEntry(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An entry's program and arguments, whichever way its host spells them. */
export function commandLineOf({ command, args }: Entry): string[] {
  return [command, args].flat().filter((word) => typeof word === 'string');
}

/**
 * The keys to set so that an existing entry starts this Squad. Only a command that starts upstream, or that
 * works on one machine alone, is replaced; a wrapper of the user's own stays, as do all other keys.
 */
export function takeoverOf(present: Entry, { entry }: McpFile): McpFile['entry'] {
  const words = commandLineOf(present);
  const isForeign = (word: string): boolean =>
    /@bradygaster[\\/]|squad\.mjs|cli-entry\.js|^squad\.exe$/.test(word) ||
    (path.win32.isAbsolute(word) && /^squad(\.\w+)?$/i.test(path.win32.basename(word)));
  if (words.length > 0 && !words.some(isForeign)) return {};
  const subcommand = words.indexOf(SERVER.args[0]!);
  const flags =
    subcommand < 0 ? [] : words.slice(subcommand + 1).filter((flag) => flag !== '--experimental-backend');
  const args = [...SERVER.args, ...flags];
  const missing = Object.fromEntries(Object.entries(entry).filter(([key]) => !(key in present)));
  return {
    ...missing,
    ...('args' in entry ? { command: SERVER.command, args } : { command: [SERVER.command, ...args] }),
  };
}

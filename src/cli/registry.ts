import { readFileSync } from 'node:fs';
import { UsageError } from '../errors.ts';
import { packagePath } from '../package-path.ts';
import type { Command } from './command.ts';
import { ALIASES, REFUSED_COMMANDS } from './other-names.ts';
import { didYouMean } from './suggest.ts';

const files = import.meta.glob<Command | Command[]>('./commands/*.ts', { import: 'default' });
const loaders = new Map(Object.entries(files).map(([file, load]) => [/([\w-]+)\.ts$/.exec(file)![1]!, load]));

/** The commands whose first word is `word`. Only their file is loaded. */
export async function commandsNamed(word: string): Promise<Command[]> {
  const load = loaders.get(ALIASES.get(word) ?? word);
  if (load) return [await load()].flat();
  const instead = REFUSED_COMMANDS.get(word);
  if (instead)
    throw new UsageError(`"squad ${word}" is an upstream command that this Squad does not have. ${instead}`);
  throw new UsageError(
    `Unknown command "${word}".${didYouMean(word, [...loaders.keys()])} See "squad --help".`,
  );
}

/** What the build recorded of `allCommands`, so that help need not load every command. */
export function listedCommands(): Pick<Command, 'name' | 'summary'>[] {
  return JSON.parse(readFileSync(packagePath('dist/commands.json'), 'utf8'));
}

export async function allCommands(): Promise<Command[]> {
  return (await Promise.all([...loaders.keys()].sort().map(commandsNamed)))
    .flat()
    .filter(({ hidden }) => !hidden);
}

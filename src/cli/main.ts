import { messageOf, SquadError, UsageError } from '../errors.ts';
import { redactCredentials } from '../git/run-git.ts';
import type { Command } from './command.ts';
import { commandHelp, commandList, mainHelp } from './help.ts';
import { REFUSED_FLAGS } from './other-names.ts';
import { print, printError, styled } from './output.ts';
import { parseArguments } from './parse-arguments.ts';
import { commandsNamed, listedCommands } from './registry.ts';
import { runCommand } from './run-command.ts';
import { isTerminal } from './standard-streams.ts';
import { didYouMean } from './suggest.ts';

export async function main(argv: string[]): Promise<void> {
  try {
    await dispatch(commandFirst(argv));
  } catch (error) {
    const expected = error instanceof SquadError || (error instanceof Error && 'syscall' in error);
    const text =
      error instanceof Error && (process.env.SQUAD_DEBUG === '1' || !expected)
        ? `${error.stack}`
        : messageOf(error);
    printError(`${styled('red', '✗', 'stderr')} ${redactCredentials(text)}`);
    process.exitCode = 1;
  }
}

/** Flags may come before the command's name, as in `squad --team-root app status`. */
function commandFirst(argv: string[]): string[] {
  if (argv[0] === 'help') return [...argv.slice(1), '--help'];
  let at = 0;
  while (/^--(json|team-root(=.*)?)$/.test(argv[at] ?? '')) at += argv[at] === '--team-root' ? 2 : 1;
  return [...argv.slice(at), ...argv.slice(0, at)];
}

const isFlag = (argument: string): boolean => argument.startsWith('-');

async function dispatch(argv: string[]): Promise<void> {
  const [word = '', ...others] = argv;
  const wantsHelp = argv.includes('--help') || argv.includes('-h');
  if (word === '' || isFlag(word)) {
    if (
      Object.hasOwn(REFUSED_FLAGS, word.slice(2)) ||
      (!wantsHelp && (word !== '' || (isTerminal('stdin') && isTerminal('stdout'))))
    ) {
      return dispatch(['shell', ...argv]);
    }
    return print(mainHelp(listedCommands()));
  }

  const family = await commandsNamed(word);
  const subwords = ({ name }: Command): string[] => name.split(' ').slice(1);
  const command = family
    .filter((candidate) => subwords(candidate).every((subword, index) => others[index] === subword))
    .sort((a, b) => b.name.length - a.name.length)[0];
  const shown = family.filter(({ hidden }) => !hidden);
  if (!command) {
    if (wantsHelp) return print(commandList(shown));
    const words = others.slice(0, 2).filter((_, index) => !others.slice(0, index + 1).some(isFlag));
    const typed = ['squad', word, ...words].join(' ');
    const nearest =
      words.length > 0
        ? didYouMean(
            `${word} ${words[0]}`,
            shown.map(({ name }) => name),
          )
        : '';
    throw new UsageError(`"${typed}" is not a whole command.${nearest}\n${commandList(shown)}`);
  }

  const parsed = parseArguments(command, others.slice(subwords(command).length));
  if (!parsed.options.help) return runCommand(command, parsed);
  const below = shown.filter(({ name }) => name.startsWith(`${command.name} `));
  print(below.length > 0 ? `${commandHelp(command)}\n\n${commandList(below)}` : commandHelp(command));
}

import { UsageError } from '../../errors.ts';
import { defineCommand, optionsOf, type Command } from '../command.ts';

/** Each script asks `squad completions words`, so it never goes out of date. With no answer it offers files. */
const SCRIPTS: Record<string, string> = {
  bash: `_squad() {
  COMPREPLY=($(compgen -W "$(squad completions words -- "\${COMP_WORDS[@]:1:COMP_CWORD}")" -- "$2"))
}
complete -o default -F _squad squad`,
  zsh: `_squad() {
  local -a found=($(squad completions words -- "\${(@)words[2,CURRENT]}"))
  compadd -a found || _files
}
compdef _squad squad`,
  fish: `complete -c squad -a '(squad completions words -- (commandline -opc)[2..] (commandline -ct | string collect -a))'`,
};

export default [
  defineCommand({
    name: 'completions',
    args: '<shell>',
    summary: 'Print a completion script for bash, zsh or fish',
    example: 'eval "$(squad completions bash)"',
    async run({ args: [shell = ''] }) {
      if (!Object.hasOwn(SCRIPTS, shell))
        throw new UsageError(
          `There are completions for ${Object.keys(SCRIPTS).join(', ')}; not for "${shell}".`,
        );
      return { data: SCRIPTS[shell], text: SCRIPTS[shell]! };
    },
  }),
  defineCommand({
    name: 'completions words',
    args: '[typed...]',
    summary: 'List what can complete the last word',
    example: 'squad completions words -- state re',
    hidden: true,
    async run({ args, commands }) {
      const words = completions(await commands(), args.slice(0, -1), args.at(-1) ?? '');
      return { data: words, text: words.join('\n') };
    },
  }),
];

function completions(commands: Command[], before: string[], current: string): string[] {
  const typed = `${before.join(' ')} `.trimStart();
  const command = commands
    .filter(({ name }) => typed.startsWith(`${name} `))
    .sort((a, b) => b.name.length - a.name.length)[0];
  const candidates = current.startsWith('-')
    ? Object.keys(command ? optionsOf(command) : {}).map((flag) => `--${flag}`)
    : commands
        .filter(({ name }) => name.startsWith(typed))
        .map(({ name }) => name.slice(typed.length).split(' ')[0]!);
  return [...new Set(candidates)].filter((word) => word.startsWith(current));
}

import { defineCommand, optionsOf, type Command, type Options } from '../command.ts';
import { flagOf, usageOf } from '../help.ts';
import { ALIASES, REFUSED_COMMANDS, REFUSED_FLAGS } from '../other-names.ts';

export default defineCommand({
  name: 'reference',
  summary: 'Print the CLI reference as Markdown',
  example: 'squad reference > docs/cli.md',
  hidden: true,
  async run({ commands }) {
    const all = await commands();
    const refusedFlags = all.flatMap(({ name, refused }) =>
      Object.entries(refused ?? {}).map(([flag, instead]) => [`squad ${name} --${flag}`, instead]),
    );
    const text = [
      '# CLI reference',
      '<!-- Generated from the commands by "npm run docs". -->',
      'Commands work from any subdirectory and exit with 1 on failure. `NO_COLOR` turns colour off, and `SQUAD_DEBUG=1` adds stack traces. These flags are common; only a command that changes something takes `--dry-run`.',
      flagTable(optionsOf({ writes: true })),
      `Other names: ${Array.from(ALIASES, ([alias, name]) => `\`${alias}\` for \`${name}\``).join(', ')}.`,
      ...all.flatMap(section),
      '## Upstream commands and flags that are refused',
      markdownTable(
        ['Upstream', 'Instead'],
        [
          ...Array.from(REFUSED_COMMANDS, ([name, instead]) => [`squad ${name}`, instead]),
          ...Object.entries(REFUSED_FLAGS).map(([flag, instead]) => [`--${flag}`, instead]),
          ...refusedFlags,
        ],
      ),
    ].join('\n\n');
    return { data: all.map(({ name, summary }) => ({ name, summary })), text };
  },
});

function section(command: Command): string[] {
  const { name, summary, example, options = {}, writes } = command;
  return [
    `## ${name}`,
    `\`${usageOf(command)}\`: ${summary}.${writes ? ' Takes `--dry-run`.' : ''}`,
    ...(Object.keys(options).length > 0 ? [flagTable(options)] : []),
    `\`\`\`console\n$ ${example}\n\`\`\``,
  ];
}

function flagTable(options: Options): string {
  return markdownTable(
    ['Flag', 'Meaning'],
    Object.entries(options).map(([name, option]) => [flagOf(name, option), option.help]),
  );
}

/** The first column is code. */
function markdownTable(header: string[], rows: string[][]): string {
  const cells = [header, ['---', '---'], ...rows.map(([code, text = '']) => [`\`${code}\``, text])];
  return cells.map((row) => `| ${row.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n');
}

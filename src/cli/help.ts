import { VERSION } from '../version.ts';
import { optionsOf, type Command, type Option } from './command.ts';
import { table } from './output.ts';

export function usageOf({ name, args }: Command): string {
  return args ? `squad ${name} ${args}` : `squad ${name}`;
}

export function flagOf(name: string, { short, value }: Option): string {
  return `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}`;
}

export function commandHelp(command: Command): string {
  const flags = Object.entries(optionsOf(command)).map(([name, option]) => [
    `  ${flagOf(name, option)}`,
    option.help,
  ]);
  return `Usage: ${usageOf(command)} [flags]\n\n${command.summary}\n\nFlags:\n${table(flags)}\n\nExample:\n  ${command.example}`;
}

export function commandList(commands: readonly Pick<Command, 'name' | 'summary'>[]): string {
  return `Commands:\n${table(commands.map(({ name, summary }) => [`  ${name}`, summary]))}`;
}

export function mainHelp(commands: readonly Pick<Command, 'name' | 'summary'>[]): string {
  return `Squad ${VERSION}: a team of AI agents in your git repository.\n\n${commandList(commands)}\n\nRun "squad COMMAND --help" for flags and an example.`;
}

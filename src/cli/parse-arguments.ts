import { parseArgs } from 'node:util';
import { UsageError } from '../errors.ts';
import { optionsOf, type Command } from './command.ts';
import { REFUSED_FLAGS } from './other-names.ts';
import { didYouMean } from './suggest.ts';

export interface ParsedArguments {
  args: string[];
  options: Record<string, string | string[] | boolean | undefined>;
  rest: string[];
}

/** Values stay text, and may start with a dash: `--why "- a list"` and `--task 007` arrive as typed. */
export function parseArguments(command: Command, argv: string[]): ParsedArguments {
  const declared = optionsOf(command);
  const types = Object.entries(declared).map(([name, { value, short }]) => [
    name,
    { type: value ? 'string' : 'boolean', ...(short && { short }) },
  ]);
  // Node loads its parser on first use, which takes as long as some commands' work.
  const tokens = argv.some((argument) => argument.startsWith('-'))
    ? parseArgs({ args: argv, options: Object.fromEntries(types), strict: false, tokens: true }).tokens
    : argv.map((value, index) => ({ kind: 'positional', value, index }) as const);
  const { args, options }: ParsedArguments = { args: [], options: {}, rest: [] };
  const passed = new Set<number>();
  const help = `See "squad ${command.name} --help".`;

  for (const token of tokens) {
    if (token.kind === 'option-terminator') continue;
    const option =
      token.kind === 'option' && Object.hasOwn(declared, token.name) ? declared[token.name] : undefined;
    if (!option && command.passThrough) passed.add(token.index);
    else if (token.kind === 'positional') args.push(token.value);
    else if (!option) throw unknownFlag(command, token.name, token.rawName, help);
    else if (!option.value && token.value !== undefined)
      throw new UsageError(`${token.rawName} takes no value. ${help}`);
    else if (!option.value) options[token.name] = true;
    else if (
      token.value === undefined ||
      (!token.inlineValue && token.value.startsWith('--') && Object.hasOwn(declared, token.value.slice(2)))
    ) {
      throw new UsageError(`${token.rawName} needs a value: ${token.rawName} ${option.value}. ${help}`);
    } else
      options[token.name] = option.multiple
        ? [...((options[token.name] as string[] | undefined) ?? []), token.value]
        : token.value;
  }

  const expected = command.args?.split(' ') ?? [];
  const missing = expected.slice(args.length).find((name) => name.startsWith('<'));
  if (missing && !options.help) throw new UsageError(`"squad ${command.name}" needs ${missing}. ${help}`);
  if (args.length > expected.length && !command.args?.includes('...') && !options.help) {
    throw new UsageError(`"squad ${command.name}" does not take "${args[expected.length]}". ${help}`);
  }
  return { args, options, rest: argv.filter((_, index) => passed.has(index)) };
}

function unknownFlag(command: Command, name: string, typed: string, help: string): UsageError {
  const refused = { ...REFUSED_FLAGS, ...command.refused };
  if (Object.hasOwn(refused, name))
    return new UsageError(`${typed} is an upstream flag that this Squad does not have. ${refused[name]}`);
  const flags = Object.keys(optionsOf(command)).map((known) => `--${known}`);
  return new UsageError(`"squad ${command.name}" has no flag ${typed}.${didYouMean(typed, flags)} ${help}`);
}

/** A numeric flag's value. */
export function numberOption(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new UsageError(`--${flag} needs a number, not "${text}".`);
  return Number(text);
}

export function requiredOption(flag: string, text: string | undefined): string {
  if (text === undefined) throw new UsageError(`This command needs --${flag}. Add --help to see an example.`);
  return text;
}

import type { Workspace } from '../backends/workspace.ts';
import type { OpenOptions } from '../transaction/open-workspace.ts';

export interface Option {
  help: string;
  /** The name of its value in help. An option without one is a switch. */
  value?: string;
  multiple?: boolean;
  short?: string;
}

export type Options = Record<string, Option>;

/** Values by flag name, exactly as typed. */
export type OptionValues<Declared extends Options> = {
  [Name in keyof Declared]?: Declared[Name] extends { value: string }
    ? Declared[Name] extends { multiple: true }
      ? string[]
      : string
    : boolean;
};

export interface Context<Declared extends Options = Options> {
  args: string[];
  options: OptionValues<Declared>;
  /** With `passThrough`: the arguments that are not ours. */
  rest: string[];
  json: boolean;
  dryRun: boolean;
  /** Whether a person is there to answer questions. */
  interactive: boolean;
  /** Every command that help lists. */
  commands(): Promise<Command[]>;
  /** Opens the team, honouring `--team-root` and `--dry-run`. */
  open(options?: OpenOptions): Promise<Workspace>;
}

/** What a command has to say: `data` for `--json`, and `text` for people. Bytes are printed exactly. */
export interface Report {
  data: unknown;
  text: string | Uint8Array;
  exitCode?: number;
}

export interface Command<Declared extends Options = Options> {
  /** The words after `squad`, such as `state read`. The first is the name of the command's file. */
  name: string;
  /** Such as `<key> [dir]` or `<text...>`. */
  args?: string;
  summary: string;
  example: string;
  options?: Declared;
  /** Upstream's flags that we lack, without dashes, each with what to do instead. */
  refused?: Record<string, string>;
  /** It changes things through `change`, so it takes `--dry-run`. */
  writes?: boolean;
  /** Arguments that we do not know go to `rest`. */
  passThrough?: boolean;
  /** Left out of help: git or a host calls it. */
  hidden?: boolean;
  run(context: Context<Declared>): Promise<Report | void>;
}

export function defineCommand<const Declared extends Options = Record<never, Option>>(
  command: Command<Declared>,
): Command {
  return command as unknown as Command;
}

export const ALLOW_SECRET = {
  'allow-secret': { help: 'Store it even though it looks like a secret' },
} as const;

/** The options that `command` takes: its own and the common ones. */
export function optionsOf(command: Pick<Command, 'options' | 'writes'>): Options {
  return {
    ...command.options,
    ...(command.writes && { 'dry-run': { help: 'Show what would change, and change nothing' } }),
    json: { help: 'Print the result as JSON' },
    'team-root': { value: 'DIR', help: 'Look for the team from this folder' },
    help: { short: 'h', help: 'Show this help' },
  };
}

import { spawnSync } from 'node:child_process';
import { UsageError } from '../../errors.ts';
import { splitWords } from '../../run/process/split-words.ts';
import type { TeamShell } from '../../run/shell/team-shell.ts';
import { readMessages, sessionIds, USER, type Message } from '../../run/shell/transcript.ts';
import { oneLine } from '../../team/markdown/lines.ts';
import { readRoster } from '../../team/roster.ts';
import { plural } from '../../text.ts';
import { VERSION } from '../../version.ts';
import { print, table } from '../output.ts';
import { didYouMean } from '../suggest.ts';
import type { Keyboard } from './keyboard.ts';
import { speakerLabel } from './screen.ts';

const SHOWN_SESSIONS = 20;
const SHOWN_MESSAGES = 10;

export interface SlashContext {
  shell: TeamShell;
  keyboard: Keyboard;
  quit(): void;
  /** Counts the line as failed, when the cause has been shown already. */
  fail(): void;
}

interface SlashCommand {
  args?: string;
  help: string;
  run(context: SlashContext, args: string[]): void | Promise<void>;
}

export const SLASH_COMMANDS: Record<string, SlashCommand> = {
  status: {
    help: 'Show this session and the state of the team',
    run(context) {
      const { transcript, cli, present } = context.shell;
      print(
        `Session ${transcript.id}: ${plural(transcript.messages.filter(({ text }) => text).length, 'message')}, through ${cli.name}.`,
      );
      print(`In this session: ${present.join(', ') || 'nobody yet'}.`);
      runSquad(context, ['status']);
    },
  },
  history: {
    args: '[N]',
    help: `Show the last ${SHOWN_MESSAGES} messages, or the last N`,
    run({ shell }, [count = String(SHOWN_MESSAGES)]) {
      if (!/^[1-9]\d*$/.test(count))
        throw new UsageError('/history takes a number of messages, such as /history 20.');
      print(formatMessages(shell.transcript.messages.slice(-Number(count))) || 'Nothing has been said yet.');
    },
  },
  agents: {
    help: 'List the members',
    async run({ shell }) {
      const roster = await readRoster(await shell.workspace.state.snapshot());
      const rows = roster.map(({ name, role, kind, status }) => [
        name,
        role,
        shell.present.includes(name) ? 'in this session' : kind === 'agent' ? status : kind,
      ]);
      print(table(rows) || 'The team has no members. Run /init to propose some.');
    },
  },
  sessions: {
    help: 'List the newest saved sessions',
    async run({ shell }) {
      const snapshot = await shell.workspace.state.snapshot();
      const rows = (await sessionIds(snapshot)).slice(0, SHOWN_SESSIONS).map(async (id) => {
        const messages = await readMessages(snapshot, id);
        const opening = messages.find(({ speaker }) => speaker === USER)?.text ?? '';
        return [id, plural(messages.length, 'message'), oneLine(opening).slice(0, 50)];
      });
      print(table(await Promise.all(rows)) || 'There are no saved sessions.');
    },
  },
  resume: {
    args: '<id>',
    help: 'Continue a saved session; part of its id is enough',
    async run({ shell }, [id]) {
      if (!id) throw new UsageError('/resume needs an id. /sessions lists them.');
      await shell.resume(id);
      print(formatMessages(shell.transcript.messages.slice(-SHOWN_MESSAGES)));
      print(`Resumed ${shell.transcript.id}.`);
    },
  },
  plugin: squadCommand('plugin', 'Find, install and remove plugins'),
  nap: squadCommand('nap', 'Fold the decision inbox and archive old entries'),
  cost: squadCommand('cost', 'Add up tokens and cost'),
  init: squadCommand('init', 'Propose members for this project'),
  version: { help: "Show Squad's version", run: () => print(VERSION) },
  clear: {
    help: 'Clear the screen',
    run: ({ keyboard }) => void (keyboard.isTerminal && process.stdout.write('\x1b[H\x1b[2J')),
  },
  help: {
    help: 'Show this help',
    run() {
      print(
        'Start with "@Name" or "Name," to reach a member, or "Team," for several. Anything else is routed.',
      );
      print(
        table(
          Object.entries(SLASH_COMMANDS).map(([name, { args = '', help }]) => [`  /${name} ${args}`, help]),
        ),
      );
      print(
        'Ctrl+C cancels a turn, and quits at the prompt. ↑ ↓ history, Tab completes, Ctrl+A E U K W edit.',
      );
    },
  },
  quit: { help: 'Leave the shell', run: ({ quit }) => quit() },
  exit: { help: 'The same as /quit', run: ({ quit }) => quit() },
};

/** A message may start with a path, such as /src/app.ts, and that is no command. Nobody means "exit" for an agent. */
export function isSlashCommand(line: string): boolean {
  return /^\/[\w?-]*(\s|$)|^(exit|quit)$/i.test(line);
}

export async function runSlashCommand(context: SlashContext, line: string): Promise<void> {
  const [word = '', ...args] = splitWords(line);
  const typed = word.replace(/^\//, '');
  const name = typed.toLowerCase();
  if (Object.hasOwn(SLASH_COMMANDS, name)) return SLASH_COMMANDS[name]!.run(context, args);
  const known = Object.keys(SLASH_COMMANDS).map((other) => `/${other}`);
  throw new UsageError(`There is no command /${typed}.${didYouMean(`/${name}`, known)} /help lists them.`);
}

function squadCommand(name: string, help: string): SlashCommand {
  return {
    args: '...',
    help: `${help}, as "squad ${name}" does`,
    run: (context, args) => runSquad(context, [name, ...args]),
  };
}

/** As a process of its own, so that it has the same flags, questions and undo as on the command line. */
function runSquad({ shell, keyboard, fail }: SlashContext, args: string[]): void {
  keyboard.lend(() => {
    const { status } = spawnSync(
      process.execPath,
      [process.argv[1]!, `--team-root=${shell.workspace.root}`, ...args],
      { stdio: [keyboard.isTerminal ? 'inherit' : 'ignore', 'inherit', 'inherit'] },
    );
    if (status !== 0) fail();
  });
}

function formatMessages(messages: Message[]): string {
  return messages
    .filter(({ text }) => text)
    .flatMap(({ speaker, text }) =>
      text
        .trimEnd()
        .split(/[\r\n]+/)
        .map((line) => speakerLabel(speaker) + line),
    )
    .join('\n');
}

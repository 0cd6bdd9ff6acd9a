import type { Workspace } from '../../backends/workspace.ts';
import { messageOf, UsageError } from '../../errors.ts';
import type { AgentCli } from '../../run/agent-cli.ts';
import { TeamShell } from '../../run/shell/team-shell.ts';
import { readRoster } from '../../team/roster.ts';
import { plural } from '../../text.ts';
import { VERSION } from '../../version.ts';
import { print, printError, styled } from '../output.ts';
import { untilStopped } from '../until-stopped.ts';
import { Keyboard } from './keyboard.ts';
import { isSlashCommand, runSlashCommand, SLASH_COMMANDS } from './slash-commands.ts';
import { TerminalView } from './terminal-view.ts';

/** Reads and carries out lines until the user leaves. Gives the exit code: piped input fails if any line did. */
export async function runShell(workspace: Workspace, cli: AgentCli): Promise<number> {
  const silenceSeconds = replTimeout();
  const names = (await readRoster(await workspace.state.snapshot())).map(({ name }) => name);
  const words = [
    ...Object.keys(SLASH_COMMANDS).map((name) => `/${name} `),
    ...names.map((name) => `@${name.replace(/^@/, '')} `),
  ];
  let turn: AbortController | undefined;
  let leaving = false;
  let failed = false;

  const fail = (): void => void (failed = true);
  const quit = (): void => {
    leaving = true;
    turn?.abort();
    keyboard.close();
  };
  const keyboard = new Keyboard(
    (line) => words.filter((word) => word.toLowerCase().startsWith(line.toLowerCase())),
    () => {
      keyboard.forgetTypedAhead();
      if (turn) return turn.abort();
      print('');
      quit();
    },
  );
  const shell = new TeamShell(workspace, cli, new TerminalView(keyboard), silenceSeconds);

  const carryOut = async (line: string): Promise<void> => {
    turn = new AbortController();
    try {
      if (isSlashCommand(line)) await runSlashCommand({ shell, keyboard, quit, fail }, line);
      else if (!(await shell.send(line, turn.signal))) fail();
    } catch (error) {
      fail();
      printError(`${styled('red', '✗', 'stderr')} ${messageOf(error)}`);
    }
    turn = undefined;
  };

  // In a terminal Ctrl+C is a key. It is a signal only while another squad command runs, and is meant for that.
  if (keyboard.isTerminal) process.on('SIGINT', () => {});
  await untilStopped(
    async (signal) => {
      signal.addEventListener('abort', quit);
      print(
        `Squad ${VERSION}: ${plural(names.length, 'member')}, through ${cli.name}. /help lists the commands.`,
      );
      try {
        while (!leaving) {
          const line = (await keyboard.next('squad > '))?.trim();
          if (line === undefined) break;
          if (line) await carryOut(line);
        }
      } finally {
        keyboard.close();
        await shell.close();
      }
    },
    keyboard.isTerminal ? ['SIGTERM', 'SIGHUP'] : undefined,
  );
  return failed && !keyboard.isTerminal ? 1 : 0;
}

function replTimeout(): number | undefined {
  const text = process.env.SQUAD_REPL_TIMEOUT;
  if (!text) return undefined;
  if (/^\d{1,6}(\.\d+)?$/.test(text)) return Number(text);
  throw new UsageError(`SQUAD_REPL_TIMEOUT must be a number of seconds below a million, not "${text}".`);
}

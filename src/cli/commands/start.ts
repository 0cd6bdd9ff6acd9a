import { renderUnicodeCompact } from 'uqr';
import { MissingError, UsageError } from '../../errors.ts';
import { chooseAgentCli } from '../../run/choose-agent-cli.ts';
import { parseCommandLine, type CommandLine } from '../../run/process/command-line.ts';
import type { RemoteTerminal } from '../../run/remote/remote-terminal.ts';
import { defineCommand, type Context } from '../command.ts';
import { print, warn } from '../output.ts';
import { numberOption } from '../parse-arguments.ts';
import { untilStopped } from '../until-stopped.ts';

export default defineCommand({
  name: 'start',
  summary: 'Run your agent CLI in a terminal that your phone can share; other flags go to the agent',
  example: 'squad start --tunnel --model gpt-5',
  options: {
    tunnel: { help: 'Make it reachable through a dev tunnel that only you can open' },
    port: { value: 'N', help: 'The port on 127.0.0.1 (default: any free one)' },
    command: { value: 'COMMAND', help: 'Run this in place of the agent CLI' },
  },
  passThrough: true,
  async run({ options, rest, json, interactive, open }) {
    const port = numberOption('port', options.port) ?? 0;
    if (!Number.isInteger(port) || port < 0 || port > 65_535)
      throw new UsageError('--port needs a whole number up to 65535.');

    const { RemoteTerminal } = await import('../../run/remote/remote-terminal.ts');
    process.exitCode = await untilStopped(async (signal) => {
      const command =
        options.command === undefined
          ? await agentCommand(open, rest, signal)
          : ownCommand(options.command, rest);
      const remote = await RemoteTerminal.open({ port, tunnel: options.tunnel === true, signal, warn });
      try {
        print(
          json ? JSON.stringify({ local: remote.localLink, tunnel: remote.tunnelLink }) : invitation(remote),
        );
        // An agent takes over the whole screen, and would hide the link at once.
        if (interactive && (options.tunnel || (options.port && !options.command)))
          await untilReady(remote, signal);
        return signal.aborted ? 130 : await runHere(remote, command, signal);
      } finally {
        await remote.close();
      }
    });
  },
});

async function agentCommand(
  open: Context['open'],
  flags: string[],
  signal: AbortSignal,
): Promise<CommandLine> {
  const workspace = await open().catch((error: unknown) => {
    // A team only says which agent to prefer.
    if (!(error instanceof MissingError)) throw error;
  });
  const cli = chooseAgentCli(workspace || undefined, 'interactive', { flags });
  await cli.prepare(process.cwd(), signal);
  return cli.interactive();
}

function ownCommand(line: string, flags: string[]): CommandLine {
  const { program, args } = parseCommandLine('--command', line);
  return { program, args: [...args, ...flags] };
}

function invitation({ localLink, tunnelLink }: RemoteTerminal): string {
  return [
    renderUnicodeCompact(tunnelLink ?? localLink, { border: 2 }),
    tunnelLink ? `On your phone:    ${tunnelLink}` : 'To reach it from a phone, add --tunnel.',
    `On this computer: ${localLink}`,
    'Whoever opens the link can type in this terminal. Keep it to yourself.',
  ].join('\n');
}

async function untilReady({ visited }: RemoteTerminal, signal: AbortSignal): Promise<void> {
  print('Open the link, or press Enter, to start.');
  await new Promise<unknown>((resolve) => {
    void visited.then(resolve);
    process.stdin.once('data', resolve);
    signal.addEventListener('abort', resolve);
  });
  process.stdin.pause();
}

async function runHere(remote: RemoteTerminal, command: CommandLine, signal: AbortSignal): Promise<number> {
  const { stdin, stdout } = process;
  const use = (input = ''): void =>
    remote.use({ input, columns: stdout.columns || 80, rows: stdout.rows || 24 });
  if (!remote.wasVisited) use();
  if (stdin.isTTY) stdin.setRawMode(true);
  stdin.setEncoding('utf8').on('data', use).resume();
  stdout.on('resize', use);
  try {
    return await remote.run(command, signal, (output) => stdout.write(output));
  } finally {
    if (stdin.isTTY) stdin.setRawMode(false);
    stdin.destroy();
  }
}

import * as fs from 'node:fs';
import * as path from 'node:path';
import { agentPath, COORDINATOR_ID, type Host } from '../clients/host.ts';
import { habitsOf, type Habits } from './host-habits.ts';
import type { CommandLine } from './process/command-line.ts';

/** Below the limit for one argument on Linux, and for a whole command line on Windows. */
const ARGUMENT_BYTES = process.platform === 'win32' ? 24_000 : 120_000;

export interface AgentCliParts {
  command: CommandLine;
  /** The host that the program is, if we know it. */
  host: Host | undefined;
  /** The user wrote the command line, so we add none of the host's own arguments. */
  custom: boolean;
  /** The user's further flags. */
  flags: string[];
}

/** The user's agent CLI, and its command line for each way of running it. */
export class AgentCli {
  readonly name: string;
  readonly runningTokenTotals: boolean;
  private readonly parts: AgentCliParts;
  private readonly habits: Habits;
  /** Undefined for a custom command. */
  private readonly host: Host | undefined;

  constructor(parts: AgentCliParts) {
    this.parts = parts;
    this.name = path.parse(parts.command.program).name;
    this.host = parts.custom ? undefined : parts.host;
    this.habits = habitsOf(parts.host);
    this.runningTokenTotals = this.habits.runningTokenTotals === true;
  }

  interactive(): CommandLine {
    return { ...this.parts.command, args: this.parts.flags, env: this.environment() };
  }

  acp(model: string | undefined): CommandLine {
    return this.commandLine(this.host?.launch.acp.args ?? [], [], model);
  }

  unattended(
    prompt: string,
    { cwd, model, asCoordinator }: { cwd: string; model?: string; asCoordinator: boolean },
  ): CommandLine {
    const { host } = this;
    // A prompt that starts with a list item must not be read as a flag.
    const text = prompt.replace(/^-/, ' -');
    if (!host) return this.commandLine([], ['-p', text], model);
    const picksAgent =
      asCoordinator &&
      !this.hasFlag('--agent') &&
      fs.existsSync(path.join(cwd, agentPath(host, COORDINATOR_ID)));
    return this.commandLine(
      host.launch.prompt(text, { agent: picksAgent ? COORDINATOR_ID : undefined, root: cwd }),
      [],
      model,
    );
  }

  /** Whether `prompt` fits in an argument. A Windows batch file would hand it to cmd.exe, which is a shell. */
  canPass(prompt: string): boolean {
    return (
      Buffer.byteLength(prompt) <= ARGUMENT_BYTES &&
      !prompt.includes('\0') &&
      !/\.(cmd|bat)$/i.test(this.parts.command.program)
    );
  }

  /** Whether a model is put on its command line. The user's own `--model` wins. */
  get takesModel(): boolean {
    return this.host !== undefined && !this.hasFlag('--model') && this.habits.takesModel === true;
  }

  private commandLine(first: string[], last: string[], model: string | undefined): CommandLine {
    const { command, flags } = this.parts;
    const ours = [
      ...((this.host && this.habits.args) ?? []),
      ...(model && this.takesModel ? [`--model=${model}`] : []),
    ];
    return {
      program: command.program,
      args: [...command.args, ...first, ...ours, ...flags, ...last],
      env: this.environment(),
    };
  }

  private environment(): Record<string, string> {
    // With approval on, turning the user's "deny" into "ask" would allow it.
    if (this.parts.host?.launch.approveAll.some((flag) => this.hasFlag(flag))) return {};
    return Object.fromEntries(
      Object.entries(this.habits.askingEnv ?? {}).filter(([name]) => !process.env[name]),
    );
  }

  private hasFlag(flag: string): boolean {
    return [...this.parts.command.args, ...this.parts.flags].some((arg) => arg.split('=')[0] === flag);
  }
}

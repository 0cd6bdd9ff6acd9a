import * as fs from 'node:fs';
import * as path from 'node:path';
import { agentPath, COORDINATOR_ID, type Host } from '../clients/host.ts';
import type { RunReader } from './cost/run-readers.ts';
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

export interface UnattendedRun {
  command: CommandLine;
  /** The model that is on the command line. */
  model: string | undefined;
  reader: RunReader | undefined;
}

/** The user's agent CLI, and its command line for each way of running it. Call `prepare` first. */
export class AgentCli {
  readonly name: string;
  readonly runningTokenTotals: boolean;
  /** The user's flags name a model, which wins over a member's. */
  readonly hasOwnModel: boolean;
  /** A model is put on the command line of an ACP session. */
  readonly acpTakesModel: boolean;
  private readonly parts: AgentCliParts;
  /** Undefined for a custom command. */
  private readonly host: Host | undefined;
  /** Empty for a custom command. */
  private readonly habits: Habits;
  private preparing: Promise<void> | undefined;
  private env: Record<string, string> = {};

  constructor(parts: AgentCliParts) {
    this.parts = parts;
    this.name = path.parse(parts.command.program).name;
    this.host = parts.custom ? undefined : parts.host;
    this.habits = habitsOf(this.host);
    this.runningTokenTotals = habitsOf(parts.host).runningTokenTotals === true;
    this.hasOwnModel = this.hasFlag('--model') || (parts.host !== undefined && this.hasFlag('-m'));
    this.acpTakesModel = this.habits.acpTakesModel === true;
  }

  /** Does what the host needs before its first start. Runs that begin at the same time wait for one preparation. */
  prepare(cwd: string, signal: AbortSignal): Promise<void> {
    const { host, command } = this.parts;
    return (this.preparing ??= (async () => {
      const asking = (await habitsOf(host).prepare?.(command.program, cwd, signal)) ?? {};
      if (host?.launch.approveAll.some((flag) => this.hasFlag(flag))) return;
      this.env = Object.fromEntries(Object.entries(asking).filter(([name]) => !process.env[name]));
    })().catch((error: unknown) => {
      this.preparing = undefined;
      throw error;
    }));
  }

  interactive(): CommandLine {
    return { ...this.parts.command, args: this.parts.flags, env: this.env };
  }

  acp(model: string | undefined): CommandLine {
    return this.commandLine(this.host?.launch.acp.args ?? [], this.acpTakesModel ? model : undefined);
  }

  unattended(
    prompt: string,
    { cwd, model: wanted, asCoordinator }: { cwd: string; model?: string; asCoordinator: boolean },
  ): UnattendedRun {
    const { host, habits } = this;
    // A prompt that starts with a list item must not be read as a flag.
    const text = prompt.replace(/^-/, ' -');
    const picksAgent =
      host &&
      asCoordinator &&
      !this.hasFlag('--agent') &&
      fs.existsSync(path.join(cwd, agentPath(host, COORDINATOR_ID)));
    const first = host?.launch.prompt(text, { agent: picksAgent ? COORDINATOR_ID : undefined, root: cwd });
    const model = wanted && habits.modelName?.(wanted);
    const offered = habits.reader?.();
    // If the user asks for that report, it is theirs to read.
    const reader = offered && !this.hasFlag(offered.args[0]) ? offered : undefined;
    const command = this.commandLine([...(first ?? []), ...(reader?.args ?? [])], model);
    if (!host) command.args.push('-p', text);
    return { command, model, reader };
  }

  /** Whether `prompt` fits in an argument. A Windows batch file would hand it to cmd.exe, which is a shell. */
  canPass(prompt: string): boolean {
    return (
      Buffer.byteLength(prompt) <= ARGUMENT_BYTES &&
      !prompt.includes('\0') &&
      !/\.(cmd|bat)$/i.test(this.parts.command.program)
    );
  }

  private commandLine(first: string[], model: string | undefined): CommandLine {
    const { command, flags } = this.parts;
    const ours = [...(this.habits.args ?? []), ...(model ? [`--model=${model}`] : [])];
    return { program: command.program, args: [...command.args, ...first, ...ours, ...flags], env: this.env };
  }

  private hasFlag(flag: string): boolean {
    return [...this.parts.command.args, ...this.parts.flags].some((arg) => arg.split('=')[0] === flag);
  }
}

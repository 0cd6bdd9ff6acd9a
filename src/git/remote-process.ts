import { spawn } from 'node:child_process';
import { ProcessError } from '../errors.ts';
import { plural } from '../text.ts';
import { gitEnvironment, redactCredentials } from './run-git.ts';

export interface NetworkOptions {
  /** Where git may ask for a password: nowhere, through an askpass program, or on the terminal too. */
  prompts: 'none' | 'askpass' | 'terminal';
  /** How long git may make no progress. */
  silenceMs: number;
}

export interface NetworkResult {
  ok: boolean;
  stdout: string;
  /** What git and the server said, without progress lines or credentials. */
  said: string;
}

const PROMPT_VARIABLES = {
  terminal: {},
  askpass: { GIT_TERMINAL_PROMPT: '0' },
  none: { GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' },
};

/** Runs a git command that can wait on a server or a person, and stops it once it falls silent. */
export function runWatchedGit(
  cwd: string,
  args: readonly string[],
  { prompts, silenceMs }: NetworkOptions,
  { input, env }: { input?: string; env?: Record<string, string> } = {},
): Promise<NetworkResult> {
  // In a session of its own, ssh has no terminal to ask on, and one signal ends git and its helpers.
  const detached = prompts !== 'terminal' && process.platform !== 'win32';
  const child = spawn('git', args, {
    cwd,
    env: gitEnvironment({ SQUAD_SYNC_ACTIVE: '1', ...PROMPT_VARIABLES[prompts], ...env }),
    detached,
    windowsHide: true,
  });
  const stop = (): void => {
    if (child.pid && child.exitCode === null && !child.signalCode)
      process.kill(detached ? -child.pid : child.pid);
  };
  process.once('exit', stop);
  let [stdout, stderr] = ['', ''];
  let timer: NodeJS.Timeout;
  return new Promise<NetworkResult>((resolve, reject) => {
    const finish = (): void => resolve({ ok: child.exitCode === 0, stdout, said: readable(stderr) });
    timer = setTimeout(() => {
      stop();
      reject(
        new ProcessError(
          `There was no answer for ${plural(silenceMs / 1000, 'second')} ("git config squad.timeout SECONDS" sets the limit).`,
        ),
      );
    }, silenceMs);
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (stdout += chunk));
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      stderr = (stderr + chunk).slice(-100_000);
      timer.refresh();
    });
    child.stdin.on('error', () => {}).end(input);
    child.on('error', reject).on('close', finish);
    // A shared ssh connection outlives git and keeps its error pipe open.
    child.on('exit', () => setTimeout(() => child.stderr.destroy(), 200).unref());
  }).finally(() => {
    clearTimeout(timer);
    process.off('exit', stop);
    child.stdout.destroy();
    child.stderr.destroy();
  });
}

const NOISE =
  /^(remote: )?((Enumerating|Counting|Compressing|Writing|Receiving|Unpacking|Resolving) \w+:|Total \d|Delta compression|hint:|$)/;

function readable(stderr: string): string {
  const lines = stderr.split(/[\r\n]/).map((line) => line.trim());
  const kept = lines.filter((line) => line !== 'remote:' && !NOISE.test(line)).slice(-12);
  // Some servers take a token in the query.
  return redactCredentials(kept.join('\n')).replace(/([?&][\w-]{1,40}=)[^\s&']+/g, '$1***');
}

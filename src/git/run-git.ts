import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { hasCode, ProcessError } from '../errors.ts';
import type { Content } from '../text.ts';

export interface GitOptions {
  input?: Content;
  env?: Record<string, string | undefined>;
  timeoutMs?: number;
}

export interface GitResult {
  /** Null if git was killed. */
  status: number | null;
  stdout: Buffer;
  stderr: string;
}

// Git sets these for hooks. They describe the hook's folder, and we run git in others.
const HOOK_VARIABLES = new Set([
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_PREFIX',
  'GIT_COMMON_DIR',
]);

export function gitEnvironment(extra: GitOptions['env'] = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.has(name));
  // We read git's messages, and a read of ours must never take the user's index lock.
  return { ...Object.fromEntries(inherited), LANGUAGE: 'en', GIT_OPTIONAL_LOCKS: '0', ...extra };
}

export function spawnGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
): ChildProcessWithoutNullStreams {
  const child = spawn('git', args, {
    cwd,
    env: gitEnvironment(options.env),
    timeout: options.timeoutMs,
    windowsHide: true,
  });
  // Git may exit without reading its input; the exit status tells why.
  child.stdin.on('error', () => {});
  return child;
}

/** Runs git to its end, whatever its exit status. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const child = spawnGit(cwd, args, options);
    const stdout: Buffer[] = [];
    let stderr = '';
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => (stderr += chunk));
    child.on('error', (error) =>
      reject(
        hasCode(error, 'ENOENT') ? new ProcessError('git was not found. Install git 2.39 or later.') : error,
      ),
    );
    child.on('close', (status) => resolve({ status, stdout: Buffer.concat(stdout), stderr }));
    child.stdin.end(options.input);
  });
}

/** Runs git, which must succeed, and gives its output without the final newline. */
export async function runGit(cwd: string, args: readonly string[], options?: GitOptions): Promise<string> {
  return outputOf(args, await tryGit(cwd, args, options));
}

export function outputOf(args: readonly string[], result: GitResult): string {
  if (result.status !== 0) throw gitFailure(args, result.stderr);
  return result.stdout.toString().replace(/\n$/, '');
}

export function gitFailure(args: readonly string[], stderr: string): ProcessError {
  const command = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-'));
  return new ProcessError(`git ${command} failed: ${redactCredentials(stderr.trim()) || 'it was stopped'}`);
}

/** Hides the user name and password in any URL. */
export function redactCredentials(text: string): string {
  return text.replace(/:\/\/[^/\s]+@/g, '://***@');
}

/** Splits the output of a git command that was given `-z`. */
export function nulSeparated(output: string | Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

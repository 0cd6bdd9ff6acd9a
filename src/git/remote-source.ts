import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import { MissingError, ProcessError, RefusedError, UsageError } from '../errors.ts';
import { findCheckout } from './find-checkout.ts';
import { GitRepository } from './git-repository.ts';
import type { ObjectId, ObjectReader } from './repository.ts';
import { redactCredentials, runGit, tryGit } from './run-git.ts';

const TIMEOUT_MS = 120_000;
const URL_FORM = /^(?:(?:https?|ssh|git):\/\/(?:[^/\s@-][^/\s]*@)?[\w[][^\s]*|file:\/\/.+)$/i;
const SCP_FORM = /^(?:\w[\w.-]*@)?\w[\w.-]+:(?![:-]|\/\/)\S+$/;
const COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** Someone else's repository, read from objects alone: nothing is checked out, so nothing of theirs runs. */
export interface RemoteSource {
  objects: ObjectReader;
  /** The commit at a branch, tag, full ref name or commit id. By default, at the remote's HEAD. */
  fetch(ref?: string): Promise<ObjectId>;
}

export function isUrl(text: string): boolean {
  return /^[\w+.-]+:(?:\/\/|:)/.test(text) || SCP_FORM.test(text);
}

/** A URL as it may be shown: no user, password or query. */
export function publicUrl(url: string): string {
  return isUrl(url) ? redactCredentials(url).replace(/\?.*/s, '?***') : url;
}

/** Refuses what git would take for an option or a transport helper, and what must not be stored. */
export function checkUrl(url: string): void {
  if (/^https?:\/\/[^/]*@|^[\w+]+:\/\/[^/:]*:[^/]*@|^https?:[^?]*\?/i.test(url)) {
    throw new RefusedError(
      'The URL holds a user name, password or token, and it would be committed with the team. Leave that out: git asks your credential helper.',
    );
  }
  if (/[\0-\x1f\x7f]/.test(url) || !(URL_FORM.test(url) || SCP_FORM.test(url) || path.isAbsolute(url)))
    throw new UsageError(
      'That is not a git address. Use owner/repo, a path, or an https, ssh, git or file URL.',
    );
}

export function checkRef(ref: string): void {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_./+@#-]*$/u.test(ref) || ref.includes('..'))
    throw new UsageError(`${JSON.stringify(ref)} is not the name of a branch or tag, or a commit id.`);
}

/** Lets `use` fetch from `url` into a temporary repository, which is removed afterwards. */
export async function withRemoteSource<T>(
  url: string,
  use: (source: RemoteSource) => Promise<T>,
): Promise<T> {
  checkUrl(url);
  const dir = fs.mkdtempSync(path.join(tmpdir(), 'squad-source-'));
  let repository: GitRepository | undefined;
  try {
    const refs = await listRefs(dir, url);
    const format = [...refs.values()][0]?.length === 64 ? 'sha256' : 'sha1';
    await runGit(dir, ['init', '--quiet', '--template=', `--object-format=${format}`]);
    const objects = (repository = new GitRepository((await findCheckout(dir))!));
    const fetch = async (ref = 'HEAD'): Promise<ObjectId> => {
      checkRef(ref);
      const name = [`refs/heads/${ref}`, `refs/tags/${ref}`, ref].find((candidate) => refs.has(candidate));
      if (!name && !COMMIT_ID.test(ref))
        throw new MissingError(
          `${url} has no ${ref === 'HEAD' ? 'default branch' : `branch or tag "${ref}"`}.`,
        );
      const flags = ['--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules', '--no-auto-maintenance'];
      await contact(dir, url, ['fetch', ...flags], [`+${name ?? ref}:refs/fetched`]);
      return (await objects.run(['rev-parse', '--verify', 'refs/fetched^{commit}'])) as ObjectId;
    };
    return await use({ objects, fetch });
  } finally {
    repository?.close();
    await fs.promises.rm(dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function listRefs(dir: string, url: string): Promise<Map<string, string>> {
  const output = await contact(
    dir,
    url,
    ['ls-remote'],
    ['HEAD', 'refs/heads/*', 'refs/tags/*', 'refs/notes/*'],
  );
  return new Map(Array.from(output.matchAll(/^(\w+)\t(.+)$/gm), ([, id, name]) => [name!, id!]));
}

async function contact(dir: string, url: string, command: string[], refs: string[]): Promise<string> {
  const noHooks = ['-c', `core.hooksPath=${path.join(dir, 'no-hooks')}`];
  const { status, stdout, stderr } = await tryGit(dir, [...noHooks, ...command, '--', url, ...refs], {
    env: {
      GIT_ALLOW_PROTOCOL: process.env.GIT_ALLOW_PROTOCOL ?? 'https:http:ssh:git:file',
      ...(!process.stdin.isTTY && { GIT_TERMINAL_PROMPT: '0' }),
    },
    timeoutMs: TIMEOUT_MS,
  });
  if (status === 0) return stdout.toString();
  const cause = redactCredentials(
    stderr
      .trim()
      .split('\n')[0]!
      .replace(/^fatal: /, ''),
  );
  throw new ProcessError(`${url} cannot be reached: ${cause || 'it did not answer in time'}`);
}

import { isatty } from 'node:tty';
import { messageOf, ProcessError } from '../errors.ts';
import type { GitConfig } from './git-config.ts';
import type { GitRepository } from './git-repository.ts';
import { runWatchedGit, type NetworkOptions, type NetworkResult } from './remote-process.ts';
import type { Remote } from './remote.ts';
import type { ObjectId, RefName } from './repository.ts';

// Patterns, because git fails on a plain name that the remote lacks.
const SHARED_REFS = ['heads/squad-state*', 'notes/team-state*', 'notes/squad*'];

// Whatever the user's configuration says, their tags, submodules, hooks and FETCH_HEAD are left alone.
const FETCH =
  'fetch --progress --prune --no-prune-tags --no-tags --no-write-fetch-head --no-recurse-submodules --no-filter --no-auto-gc --no-show-forced-updates --refmap=';
const PUSH = 'push --porcelain --progress --no-verify --no-follow-tags --recurse-submodules=no';

export function networkOptions(config: GitConfig, background: boolean): NetworkOptions {
  const prompts = background ? 'none' : isatty(0) ? 'terminal' : 'askpass';
  const seconds = Number(config.get('squad.timeout'));
  return { prompts, silenceMs: 1000 * (seconds > 0 ? seconds : prompts === 'terminal' ? 120 : 30) };
}

/** A configured remote, reached with the user's own git, credentials and proxies. */
export class GitRemote implements Remote {
  readonly name: string;
  private readonly git: GitRepository;
  private readonly options: NetworkOptions;

  constructor(git: GitRepository, name: string, options: NetworkOptions) {
    this.git = git;
    this.name = name;
    this.options = options;
  }

  async fetch(): Promise<Map<RefName, ObjectId>> {
    const landing = `refs/squad/fetched/${this.name}/`;
    const refspecs = SHARED_REFS.map((pattern) => `+refs/${pattern}:${landing}${pattern}`);
    const { ok, said } = await this.run('fetch from', FETCH.split(' '), refspecs);
    if (!ok) throw this.failure('fetch from', said);
    const fetched = await this.git.listRefs(landing);
    return new Map(Array.from(fetched, ([name, id]) => [`refs/${name.slice(landing.length)}`, id]));
  }

  async push(tips: ReadonlyMap<RefName, ObjectId>): Promise<Map<RefName, string>> {
    const refspecs = Array.from(tips, ([ref, id]) => `${id}:${ref}`);
    const { ok, stdout, said } = await this.run('push to', PUSH.split(' '), refspecs);
    const rejected = new Map<RefName, string>();
    for (const [flag, refspec = '', summary] of stdout.split('\n').map((line) => line.split('\t'))) {
      if (flag === '!') rejected.set(refspec.split(':')[1] as RefName, `${summary}\n${said}`);
    }
    if (!ok && rejected.size === 0) throw this.failure('push to', said);
    return rejected;
  }

  /** Gives a ref another name. The old one is deleted only once the new exists, and only if it is still at `id`. */
  async rename(from: RefName, to: RefName, id: ObjectId): Promise<void> {
    const [refusal] = (await this.push(new Map([[to, id]]))).values();
    if (refusal) throw this.failure(`create ${to} on`, refusal);
    const lease = `--force-with-lease=${from}:${id}`;
    const { ok, said } = await this.run('push to', [...PUSH.split(' '), lease], [`:${from}`]);
    if (!ok) throw this.failure(`delete ${from} on`, said);
  }

  private async run(action: string, command: string[], refspecs: string[]): Promise<NetworkResult> {
    const settings = ['-c', `remote.${this.name}.mirror=false`, '-c', 'advice.fetchShowForcedUpdates=false'];
    const args = [...settings, ...command, '--', this.name, ...refspecs];
    return runWatchedGit(this.git.checkout.root, args, this.options).catch((error: unknown) => {
      throw this.failure(action, messageOf(error));
    });
  }

  private failure(action: string, cause: string): ProcessError {
    return new ProcessError(`Could not ${action} ${this.name}: ${cause}`);
  }
}

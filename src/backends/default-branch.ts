import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId } from '../git/repository.ts';
import { forkedFrom, stateRemoteName } from './state-remotes.ts';

/**
 * The tips that count as the default branch: the remote's, and that of a fork's upstream. This clone's own
 * counts where there is no remote, or with `withLocal`, because an unpushed merge can still be taken back.
 */
export async function defaultBranchTips(git: GitRepository, withLocal: boolean): Promise<ObjectId[]> {
  const config = await git.config();
  const stateRemote = stateRemoteName(config);
  const remotes = [stateRemote, forkedFrom(config, stateRemote), 'origin'].filter((name) =>
    config.remotes().includes(name ?? ''),
  );
  const chosen = config.get('squad.defaultBranch');
  const usual = [config.get('init.defaultBranch') ?? 'main', 'main', 'master', 'trunk'];
  const format = '--format=%(symref)';
  const heads =
    remotes.length > 0
      ? await git.run(['for-each-ref', format, ...remotes.map((name) => `refs/remotes/${name}/HEAD`)])
      : '';
  const namesFor = (prefix: string): string[] => {
    const head = heads
      .split('\n')
      .find((target) => target.startsWith(prefix))
      ?.slice(prefix.length);
    return chosen ? [chosen] : head ? [head] : usual;
  };

  const firstOf = async (prefix: string, names: string[]): Promise<ObjectId | undefined> =>
    (await Promise.all(names.map((name) => git.resolve(prefix + name)))).find(Boolean);
  const prefixes = remotes.map((name) => `refs/remotes/${name}/`);
  const tips = prefixes.map((prefix) => firstOf(prefix, namesFor(prefix)));
  if (withLocal || remotes.length === 0)
    tips.push(firstOf('refs/heads/', namesFor(prefixes[0] ?? 'refs/heads/')));
  return [...new Set(await Promise.all(tips))].filter((tip) => tip !== undefined);
}

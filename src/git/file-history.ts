import type { GitRepository } from './git-repository.ts';
import type { ObjectId } from './repository.ts';

export interface FileChange {
  commit: ObjectId;
  path: string;
  before: ObjectId | undefined;
  after: ObjectId | undefined;
  /** With `--numstat`: whether lines were only added. */
  onlyAdds?: boolean;
}

// The user's settings must not change what is listed, or how.
const LOG = `--literal-pathspecs -c log.follow=false -c log.showRoot=true log -z --raw --format=%H --no-abbrev
  --no-renames --no-textconv --no-show-signature --no-color --full-history --no-merges --topo-order --reverse
  --ignore-missing`.split(/\s+/);

/** What the commits that `selection` gives to `git log` did to regular files at or below `path`, oldest first. */
export async function fileHistory(
  git: GitRepository,
  selection: readonly string[],
  path: string,
): Promise<FileChange[]> {
  const fields = (await git.run([...LOG, ...selection, '--', path])).split('\0');
  const changes: FileChange[] = [];
  const latest = new Map<string, FileChange>();
  let commit = '' as ObjectId;
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index]!.trimStart();
    if (field.startsWith(':')) {
      const [oldMode, newMode, before, after] = field.slice(1).split(' ');
      const change = {
        commit,
        path: fields[++index]!,
        before: blob(oldMode, before),
        after: blob(newMode, after),
      };
      changes.push(change);
      latest.set(change.path, change);
    } else if (field.includes('\t')) {
      const [, removed, ...name] = field.split('\t');
      latest.get(name.join('\t'))!.onlyAdds = removed === '0';
    } else commit = field as ObjectId;
  }
  return changes;
}

function blob(mode: string | undefined, id: string | undefined): ObjectId | undefined {
  return mode?.startsWith('100') ? (id as ObjectId) : undefined;
}

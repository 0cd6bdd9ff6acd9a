import { text } from 'node:stream/consumers';
import type { GitRepository } from './git-repository.ts';
import type { ObjectId } from './repository.ts';
import { gitFailure, spawnGit } from './run-git.ts';

/**
 * The patch id of each commit's change, from its parent or from the given base, as pairs of id and commit.
 * An empty change has none. The diffs stream from one git to the other, so their size does not matter.
 */
export async function patchIds(
  git: GitRepository,
  changes: readonly (readonly [commit: ObjectId, base?: ObjectId])[],
): Promise<[patchId: string, commit: ObjectId][]> {
  if (changes.length === 0) return [];
  const args = ['diff-tree', '--stdin', '-p', '--root', '--no-renames', '--full-index'];
  const diff = spawnGit(git.checkout.root, args);
  const hash = spawnGit(git.checkout.root, ['patch-id', '--stable']);
  diff.stdout.pipe(hash.stdin);
  diff.stdin.end(changes.map((ids) => `${ids.join(' ')}\n`).join(''));
  const ended = new Promise((resolve, reject) => diff.on('close', resolve).on('error', reject));
  const [output, errors, status] = await Promise.all([text(hash.stdout), text(diff.stderr), ended]);
  if (status !== 0) throw gitFailure(args, errors);
  return output
    .split('\n')
    .slice(0, -1)
    .map((line) => line.split(' ') as [string, ObjectId]);
}

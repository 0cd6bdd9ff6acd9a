import { listing, RefusedError } from '../errors.ts';
import { ignoredAmong } from '../git/user-branch.ts';
import type { Draft } from '../transaction/draft.ts';

/** Those of `keys` that are plain files which git ignores. */
async function ignoredKeys(draft: Draft, keys: string[]): Promise<Set<string>> {
  const { git, teamPath, customBackend } = draft.workspace;
  if (!git || customBackend || draft.authority.ref) return new Set();
  const pathOf = (key: string): string => (teamPath ? `${teamPath}/` : '') + draft.pathOf(key);
  const ignored = await ignoredAmong(git, keys.map(pathOf));
  return new Set(keys.filter((key) => ignored.has(pathOf(key))));
}

const REMEDY =
  'Nothing was changed. Find the rule with "git check-ignore -v FILE" and remove it, then try again.';

/** Refuses to move entries from a file that git keeps to one that it ignores: the next commit would delete them. */
export async function requireDurableMoves(
  draft: Draft,
  moves: { from: string; to: string }[],
): Promise<void> {
  const ignored = await ignoredKeys(draft, [...new Set(moves.flatMap(({ from, to }) => [from, to]))]);
  const targets = moves
    .filter(({ from, to }) => ignored.has(to) && !ignored.has(from))
    .map(({ to }) => draft.pathOf(to));
  if (targets.length > 0)
    throw new RefusedError(
      `${listing('Git ignores these files, so entries moved there would drop out of the repository:', new Set(targets))}\n${REMEDY}`,
    );
}

/** `git worktree remove` stops at a changed file, but deletes an ignored one without a word. */
export async function requireLastingFile(draft: Draft, key: string): Promise<void> {
  const { dir, privateDir } = draft.workspace;
  if (dir !== privateDir && (await ignoredKeys(draft, [key])).size > 0)
    throw new RefusedError(
      `Git ignores ${draft.pathOf(key)}, so it would vanish with this linked worktree.\n${REMEDY}`,
    );
}

import type { Key } from '../backends/key.ts';
import type { Marker } from '../backends/marker.ts';
import { placeOf } from '../backends/ownership.ts';
import { treeOf } from '../git/commit.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { readFile } from '../git/tree.ts';
import { mergeContent } from '../merge/merge-content.ts';
import { plainText } from '../text.ts';
import type { Draft } from './draft.ts';
import { LeftState } from './left-state.ts';
import { readMemory } from './memory-home.ts';
import { inRepository } from './still-ignored.ts';

const MAX_COMMITS = 1000;

/**
 * The merge base for memory that returns to the ref with this marker. A write that was carried over counts
 * only if it arrived here: it may still be in a teammate's work tree, and would then look deleted.
 */
export async function returnBase(
  draft: Draft,
  marker: Marker | undefined,
  shareLogs: boolean,
): Promise<Map<Key, Buffer>> {
  const { git } = draft.workspace;
  const left = git && marker && (await LeftState.of(git, marker));
  if (!left) return new Map();
  const base = await readMemory(left.atMove, shareLogs);
  const keys = (await left.changedIn(left.atMove.tree)).filter(
    (key) => placeOf(key, shareLogs) === 'backend',
  ) as Key[];
  const { ref } = draft.authority;
  const pathOf = (key: Key): string => (ref ? key : inRepository(draft, draft.pathOf(key)));
  const commits = await commitsThatChanged(draft, ref ?? 'HEAD', keys.map(pathOf));
  for (const key of keys) {
    const carried = await left.readCarried(key);
    for (const commit of carried ? commits : []) {
      const version = await readFile(git, await treeOf(git, commit), pathOf(key));
      if (
        !version ||
        linesOf(mergeContent(key, base.get(key), version, carried).content) !== linesOf(version)
      )
        continue;
      base.set(key, carried!);
      break;
    }
  }
  return base;
}

async function commitsThatChanged(draft: Draft, tip: RefName | 'HEAD', paths: string[]): Promise<ObjectId[]> {
  if (paths.length === 0) return [];
  const { stdout } = await draft.workspace
    .requireGit('A move')
    .try(['--literal-pathspecs', 'rev-list', '--full-history', `--max-count=${MAX_COMMITS}`, '--stdin'], {
      input: `${[tip, '--', ...paths].join('\n')}\n`,
    });
  return stdout.toString().split('\n').filter(Boolean) as ObjectId[];
}

/** A merge can put the same entries in another order. */
function linesOf(content: Buffer | undefined): string {
  return plainText(content).split('\n').filter(Boolean).sort().join('\n');
}

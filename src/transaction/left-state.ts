import type { Key } from '../backends/key.ts';
import type { Marker } from '../backends/marker.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import { treeOf } from '../git/commit.ts';
import { diffTrees } from '../git/diff-trees.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId } from '../git/repository.ts';
import { mergeContent } from '../merge/merge-content.ts';

/** What a ref held when the team left it, and what has been carried over from it since. */
export class LeftState {
  readonly atMove: TreeSnapshot;
  private readonly git: GitRepository;
  private readonly carried: TreeSnapshot[];

  private constructor(git: GitRepository, atMove: TreeSnapshot, carried: TreeSnapshot[]) {
    this.git = git;
    this.atMove = atMove;
    this.carried = carried.length > 0 ? carried : [atMove];
  }

  /** A commit that this clone lacks, as after a purge of history, is passed over. */
  static async of(
    git: GitRepository,
    { leftAt, carried = [] }: Pick<Marker, 'leftAt' | 'carried'>,
  ): Promise<LeftState | undefined> {
    if (!leftAt) return undefined;
    const [atMove, ...later] = await Promise.all(
      [leftAt, ...carried].map(async (name) => {
        const commit = await git.resolve(`${name}^{commit}`);
        return commit && new TreeSnapshot(git, await treeOf(git, commit));
      }),
    );
    return (
      atMove &&
      new LeftState(
        git,
        atMove,
        later.filter((snapshot) => snapshot !== undefined),
      )
    );
  }

  /** A key's value with all that has been carried over. */
  async readCarried(key: Key): Promise<Buffer | undefined> {
    const [base, ...values] = await Promise.all(
      [this.atMove, ...this.carried].map((snapshot) => snapshot.readKey(key)),
    );
    return values.reduce((merged, value) => mergeContent(key, base, merged, value).content);
  }

  /** The paths at which `tree` may differ from what has been carried over. */
  async changedIn(tree: ObjectId | undefined): Promise<string[]> {
    const changes = await Promise.all(this.carried.map((from) => diffTrees(this.git, from.tree, tree)));
    return [...new Set(changes.flat().map(({ path }) => path))];
  }
}

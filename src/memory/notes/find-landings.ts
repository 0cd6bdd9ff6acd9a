import type { GitRepository } from '../../git/git-repository.ts';
import { patchIds } from '../../git/patch-ids.ts';
import type { ObjectId } from '../../git/repository.ts';
import { contains } from '../../sync/merge-base.ts';
import type { Note } from './note.ts';

/** How far back the default branch, and how far ahead a noted commit's branch, is compared by patch id. */
const MAX_COMPARED = 2000;

type Graph = Map<ObjectId, ObjectId[]>;

/** The commits that are not on the default branch, parents first, each with its parents. */
export async function commitsOutside(
  git: GitRepository,
  tips: readonly ObjectId[],
  from: readonly string[],
  commits: readonly ObjectId[] = [],
): Promise<Graph> {
  const input = [...commits, ...tips.map((tip) => `^${tip}`)].map((line) => `${line}\n`).join('');
  const listed = await git.run(['rev-list', '--parents', '--topo-order', '--reverse', ...from, '--stdin'], {
    input,
  });
  const rows = listed
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' ') as [ObjectId, ...ObjectId[]]);
  return new Map(rows.map(([commit, ...parents]) => [commit, parents]));
}

/** The state branch is left out: it can be long, and holds no work. */
export const CODE_BRANCHES = [
  '--exclude=squad-state*',
  '--branches',
  '--exclude=*/squad-state*',
  '--remotes',
];

/**
 * For each noted commit whose work is on the default branch, the commit that it arrived as. Only ancestry
 * counts, or an equal patch id: of the commit itself, or of a whole branch that holds it. `candidates`
 * limits the commits whose patches are compared.
 */
export async function findLandings(
  git: GitRepository,
  tips: readonly ObjectId[],
  notes: readonly Note[],
  candidates?: readonly ObjectId[],
): Promise<Map<ObjectId, ObjectId>> {
  const commits = await presentAmong(
    git,
    notes.flatMap((note) => note.commits),
  );
  if (commits.length === 0 || tips.length === 0) return new Map();
  const graph = await commitsOutside(git, tips, CODE_BRANCHES, [...commits, ...(await formerHeads(git))]);
  const landings = new Map(commits.filter((commit) => !graph.has(commit)).map((commit) => [commit, commit]));
  // The copies of a note that an amend left behind need no comparing once one copy has landed.
  const open = notes.flatMap((note) =>
    note.commits.some((id) => landings.has(id)) ? [] : note.commits.filter((id) => graph.has(id)),
  );
  if (open.length === 0) return landings;

  const { held, forks } = traceBranches(graph, new Set(open));
  const branchTips = [...held.keys()].slice(-MAX_COMPARED);
  const branches = branchTips.flatMap((tip) => forks.get(tip)!.map((fork) => [tip, fork] as const));
  const recent =
    candidates ??
    (await commitsSince(
      git,
      tips,
      branches.map(([, fork]) => fork),
    ));
  const ofEach = (ids: readonly ObjectId[]): ReturnType<typeof patchIds> =>
    patchIds(
      git,
      ids.slice(0, MAX_COMPARED).map((id) => [id]),
    );
  const [arrived, single, whole] = await Promise.all([
    ofEach(recent),
    ofEach([...new Set(open)]),
    patchIds(git, branches),
  ]);

  // Newest first in the list, and the newest wins: an older equal patch may have been reverted.
  const arrivals = new Map(arrived.toReversed());
  const record = async (patchId: string, source: ObjectId, noted: Iterable<ObjectId>): Promise<void> => {
    const arrival = arrivals.get(patchId);
    if (!arrival || (await contains(git, source, arrival))) return;
    for (const commit of noted) if (!landings.has(commit)) landings.set(commit, arrival);
  };
  for (const [patchId, commit] of single) await record(patchId, commit, [commit]);
  for (const [patchId, tip] of whole) await record(patchId, tip, held.get(tip)!);
  return landings;
}

/** Work arrives after the point where its branch began, so history before the oldest such point is skipped. */
async function commitsSince(
  git: GitRepository,
  tips: readonly ObjectId[],
  forks: ObjectId[],
): Promise<ObjectId[]> {
  const [oldest] = idsIn(
    (await git.try(['merge-base', '--octopus', ...[...new Set(forks)].slice(0, 200)])).stdout,
  );
  const range = [...tips, ...(oldest ? [`^${oldest}`] : [])];
  return idsIn(await git.run(['rev-list', '--no-merges', `--max-count=${MAX_COMPARED}`, ...range, '--']));
}

function idsIn(output: string | Buffer): ObjectId[] {
  return output.toString().split('\n').filter(Boolean) as ObjectId[];
}

/** Notes travel without their commits. */
export async function presentAmong(git: GitRepository, ids: readonly ObjectId[]): Promise<ObjectId[]> {
  const found = await Promise.all(Array.from(new Set(ids), (id) => git.resolve(`${id}^{commit}`)));
  return found.filter((id) => id !== undefined);
}

/** A branch is often deleted as soon as it is merged. HEAD's reflog still knows where it ended. */
async function formerHeads(git: GitRepository): Promise<ObjectId[]> {
  const { stdout } = await git.try(['rev-list', '--walk-reflogs', '--max-count=500', 'HEAD', '--']);
  return idsIn(stdout);
}

/** For each commit, the noted commits at or below it, and the points of the default branch that it builds on. */
function traceBranches(graph: Graph, noted: ReadonlySet<ObjectId>): { held: Graph; forks: Graph } {
  const [held, forks]: [Graph, Graph] = [new Map(), new Map()];
  for (const [commit, parents] of graph) {
    forks.set(commit, [...new Set(parents.flatMap((parent) => forks.get(parent) ?? [parent]))].slice(-4));
    const below = new Set(parents.flatMap((parent) => held.get(parent) ?? []));
    if (noted.has(commit)) below.add(commit);
    if (below.size > 0) held.set(commit, [...below]);
  }
  return { held, forks };
}

import * as path from 'node:path';
import * as z from 'zod/mini';
import { MissingError, UsageError } from '../../errors.ts';
import { isInside, relativePath } from '../../files.ts';
import type { GitRepository } from '../../git/git-repository.ts';
import type { ObjectId } from '../../git/repository.ts';
import { defineOperation } from '../../operation.ts';
import { findLandings } from './find-landings.ts';
import { keptIds, keptNotesOn } from './kept-notes.ts';
import type { ListedNote } from './list-notes.ts';
import { byTime, hasFlag, readNotes, type Note } from './note.ts';

export interface Explanation {
  target: string;
  /** The commits that made the code, newest first. */
  commits: { commit: ObjectId; subject: string; notes: ListedNote[] }[];
}

/** The notes on the commits that made a file, a folder or some lines, also where those commits were squashed. */
export const why = defineOperation(
  z.object({
    target: z.string().check(z.describe('PATH, PATH:LINE or PATH:FIRST-LAST')),
    /** What a relative path starts from. By default the folder that holds the team. */
    cwd: z.optional(z.string()),
  }),
  async (workspace, { target, cwd }): Promise<Explanation> => {
    const git = workspace.requireGit('"squad why"');
    const history = await historyOf(git, path.resolve(workspace.root, cwd ?? '.'), target);
    const [snapshot, attached] = await Promise.all([workspace.state.snapshot(), readNotes(workspace)]);
    const made = new Set(history.keys());
    const found = new Map<string, ListedNote>();
    const add = (note: Note, commit: ObjectId | undefined, status: ListedNote['status']): void => {
      if (commit && made.has(commit) && !found.has(note.id))
        found.set(note.id, { ...note, commits: [commit], status });
    };
    for (const note of await keptNotesOn(snapshot, 'promoted', made)) add(note, note.commits[0], 'promoted');
    for (const note of await keptNotesOn(snapshot, 'archive', made)) add(note, note.commits[0], 'archived');

    const others = attached.filter(({ id }) => !found.has(id));
    const landings = await findLandings(git, [(await git.resolve('HEAD'))!], others, [...made]);
    const promoted = await keptIds(snapshot, 'promoted');
    for (const note of others) {
      const status = promoted.has(note.id)
        ? 'promoted'
        : hasFlag(note, 'promote_to_permanent')
          ? 'waiting'
          : 'attached';
      for (const commit of note.commits) add(note, landings.get(commit), status);
    }
    const notes = [...found.values()].sort(byTime);
    return {
      target,
      commits: Array.from(history, ([commit, subject]) => ({
        commit,
        subject,
        notes: notes.filter(({ commits }) => commits[0] === commit),
      })),
    };
  },
);

/** Subjects by commit. */
async function historyOf(git: GitRepository, cwd: string, target: string): Promise<Map<ObjectId, string>> {
  const { root } = git.checkout;
  const [suffix = '', first, last = first] = /:(\d{1,9})(?:[-,](\d{1,9}))?$/.exec(target) ?? [];
  const absolute = path.resolve(cwd, target.slice(0, target.length - suffix.length));
  if (absolute !== root && !isInside(root, absolute))
    throw new UsageError(`${target} is outside this repository.`);
  const file = relativePath(root, absolute);
  const entry = await git.describe(`HEAD:${file}`);
  if (!entry)
    throw new MissingError(`${file} is not in the current commit. Check the path, or commit the file first.`);
  const scope = first
    ? [`-L${await linesInHead(git, file, `${first},${last}`)}:${file}`]
    : [...(entry.type === 'blob' ? ['--follow'] : []), '--', file || '.'];
  const log = await git.run([
    '--literal-pathspecs',
    'log',
    '--no-patch',
    '--no-show-signature',
    '--format=%x00%H %s',
    ...scope,
  ]);
  const rows = log
    .split('\0')
    .slice(1)
    .map((row) => row.split('\n')[0]!);
  return new Map(
    rows.map((row) => [row.slice(0, row.indexOf(' ')) as ObjectId, row.slice(row.indexOf(' ') + 1)]),
  );
}

/** People count lines in the file as it is now. A blame that stops at HEAD gives their numbers there. */
async function linesInHead(git: GitRepository, file: string, range: string): Promise<string> {
  const blame = await git.run(['blame', '--incremental', `-L${range}`, '^HEAD', '--', file]);
  const hunks = [...blame.matchAll(/^(?!0+ )[0-9a-f]{40,64} (\d+) \d+ (\d+)$/gm)];
  if (hunks.length === 0)
    throw new MissingError(`That part of ${file} is not committed yet, so it has no history.`);
  const ends = hunks.flatMap(([, start, count]) => [Number(start), Number(start) + Number(count) - 1]);
  return `${Math.min(...ends)},${Math.max(...ends)}`;
}

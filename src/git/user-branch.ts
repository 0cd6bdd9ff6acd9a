import * as fs from 'node:fs';
import * as path from 'node:path';
import { BusyError } from '../errors.ts';
import { fileVersion } from '../files.ts';
import type { GitRepository } from './git-repository.ts';
import { possiblyIgnored } from './ignore-rules.ts';
import type { ObjectId, RefName } from './repository.ts';
import { gitFailure, nulSeparated } from './run-git.ts';
import type { TreeEntry } from './tree.ts';

const OPERATION_FILES = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** The git command that the user is in the middle of, if any. */
export function operationInProgress({ checkout }: GitRepository): string | undefined {
  return Object.entries(OPERATION_FILES).find(([name]) =>
    fs.existsSync(path.join(checkout.gitDir, name)),
  )?.[1];
}

/** The staged entries in the top-level folders of `files`, by path from the top of the work tree. */
export async function readIndex(
  git: GitRepository,
  files: readonly string[],
): Promise<Map<string, TreeEntry>> {
  const index = new Map<string, TreeEntry>();
  if (files.length === 0) return index;
  const tops = new Set(files.map((file) => file.split('/')[0]!));
  for (const [file, [entry]] of await readStages(git, ...tops)) if (entry) index.set(file, entry);
  return index;
}

/** By path, the index entry at each stage: 0 if the file is merged, else base, ours and theirs. */
export async function readStages(
  git: GitRepository,
  ...paths: string[]
): Promise<Map<string, (TreeEntry | undefined)[]>> {
  const files = new Map<string, (TreeEntry | undefined)[]>();
  for (const row of nulSeparated(await listIndex(git, paths))) {
    const [mode = '', id, stage] = row.slice(0, row.indexOf('\t')).split(' ');
    const file = row.slice(row.indexOf('\t') + 1);
    files.getOrInsert(file, [])[Number(stage)] = { mode, id: id as ObjectId };
  }
  return files;
}

const lastListing = new WeakMap<GitRepository, { question: string; rows: string }>();

/** A plan reads the index as it is drawn up and again as it is applied. Git replaces the file to change it. */
async function listIndex(git: GitRepository, paths: string[]): Promise<string> {
  const question = [
    fileVersion(fs.statSync(`${git.checkout.gitDir}/index`, { throwIfNoEntry: false })),
    ...paths,
  ].join('\0');
  if (lastListing.get(git)?.question !== question) {
    const rows = await git.run(['--literal-pathspecs', 'ls-files', '--stage', '-z', '--', ...paths]);
    lastListing.set(git, { question, rows });
    return rows;
  }
  return lastListing.get(git)!.rows;
}

export async function updateIndex(
  git: GitRepository,
  entries: readonly (readonly [string, TreeEntry | undefined])[],
): Promise<void> {
  if (entries.length === 0) return;
  const none = '0'.repeat(git.idBytes * 2);
  const input = entries
    .map(([file, entry]) => `${entry?.mode ?? 0} ${entry?.id ?? none}\t${file}\0`)
    .join('');
  await git.run(['update-index', '-z', '--index-info'], { input });
}

export interface IgnoreRule {
  /** The file that holds the rule. */
  source: string;
  pattern: string;
}

/** Those of `files` that git ignores and does not track, each with the rule that says so. */
export async function ignoredAmong(
  git: GitRepository,
  files: readonly string[],
): Promise<Map<string, IgnoreRule>> {
  const ignored = new Map<string, IgnoreRule>();
  const rows = await askAbout(git, possiblyIgnored(git.checkout, files), 4, ['check-ignore', '--verbose']);
  for (const [source = '', , pattern = '', file = ''] of rows) {
    if (!pattern.startsWith('!')) ignored.set(file.slice(2), { source, pattern });
  }
  return ignored;
}

/** Those of `files` that pass through a filter, such as git-crypt or LFS, on their way into git. */
export async function filteredAmong(git: GitRepository, files: readonly string[]): Promise<string[]> {
  const rows = await askAbout(git, files, 3, ['check-attr', 'filter']);
  return rows
    .filter(([, , value]) => value !== 'unspecified' && value !== 'unset')
    .map(([file = '']) => file.slice(2));
}

async function askAbout(
  git: GitRepository,
  files: readonly string[],
  columns: number,
  args: string[],
): Promise<string[][]> {
  if (files.length === 0) return [];
  // The leading "./" keeps a name that starts with a colon from being read as pathspec magic.
  const { status, stdout, stderr } = await git.try([...args, '-z', '--stdin'], {
    input: files.map((file) => `./${file}\0`).join(''),
  });
  if (status !== 0 && status !== 1) throw gitFailure(args, stderr);
  const fields = nulSeparated(stdout);
  return Array.from({ length: fields.length / columns }, (_, row) =>
    fields.slice(row * columns, (row + 1) * columns),
  );
}

/** Puts a commit of `tree` on the current branch. The index is not read. */
export async function commitOnBranch(
  git: GitRepository,
  {
    tree,
    parent,
    message,
    signed,
  }: { tree: ObjectId; parent: ObjectId | undefined; message: string; signed: boolean },
): Promise<void> {
  const { name, email } = await git.identity();
  const flags = [...(parent ? ['-p', parent] : []), ...(signed ? ['-S'] : [])];
  const identity = ['-c', `user.name=${name}`, '-c', `user.email=${email}`];
  const commit = await git.run([...identity, 'commit-tree', ...flags, tree], { input: `${message}\n` });
  const moved = await git.updateRefs([
    { name: 'HEAD' as RefName, before: parent, after: commit as ObjectId },
  ]);
  if (!moved) throw new BusyError('Another commit was made meanwhile. Run the command again.');
}

import * as path from 'node:path';
import { CorruptError } from '../errors.ts';
import { fileHistory } from '../git/file-history.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId } from '../git/repository.ts';
import { parseConfig, type SquadConfig } from './config.ts';
import { defaultBranchTips } from './default-branch.ts';
import type { Key } from './key.ts';
import { belongsOnBackend } from './ownership.ts';
import type { StrayRecord } from './stray-record.ts';
import type { Workspace } from './workspace.ts';

const REMEMBERED_HEADS = 20;

export interface CommittedEdit {
  key: Key;
  before: ObjectId | undefined;
  after: ObjectId;
}

/** The team's folder, from the top of the work tree. */
export function trackedFolder({ teamPath, folderName }: Workspace): string {
  return path.posix.join(teamPath, folderName);
}

/**
 * What the history of `head` wrote to the team's files that the migration did not see, and no earlier search
 * found. A merge that deleted the file hides nothing, because the commits of both its sides are read.
 */
export async function committedEdits(
  workspace: Workspace,
  git: GitRepository,
  { head, shareLogs, record }: { head: ObjectId; shareLogs: boolean; record: StrayRecord },
): Promise<CommittedEdit[]> {
  const folder = trackedFolder(workspace);
  const keyOf = (file: string): Key => file.slice(folder.length + 1) as Key;
  if (!record.migrations?.length) record.migrations = await findMigrations(git, folder);
  const range = [head, '--not', ...record.migrations, ...record.searched];
  // Until the move is committed, the files that it took in are all that there is.
  const history = record.migrations.length > 0 ? await fileHistory(git, range, folder) : [];
  const changes = history.filter(
    ({ path: file, after }) => after && belongsOnBackend(keyOf(file), shareLogs),
  );
  const waiting = changes.length > 0 ? await othersUnmergedCommits(git, range) : new Set();
  if (!changes.some(({ commit }) => waiting.has(commit)))
    record.searched = [head, ...record.searched].slice(0, REMEMBERED_HEADS);

  const edits: CommittedEdit[] = [];
  const byResult = new Map<string, CommittedEdit>();
  for (const { commit, path: file, before, after } of changes) {
    if (!after || waiting.has(commit)) continue;
    // Successive edits count as one, so that an entry that was reworded on its branch arrives once.
    let edit = byResult.get(`${before} ${file}`);
    byResult.delete(`${before} ${file}`);
    if (!edit) edits.push((edit = { key: keyOf(file), before, after }));
    edit.after = after;
    byResult.set(`${after} ${file}`, edit);
  }
  return edits;
}

/** Checking out someone's branch to review it must not adopt its decisions. `range` ends in what it excludes. */
async function othersUnmergedCommits(git: GitRepository, range: string[]): Promise<Set<string>> {
  const trunks = await defaultBranchTips(git, true);
  const args = ['rev-list', '--ignore-missing', '--first-parent', '--no-commit-header', '--format=%H %ae'];
  const [rows, { email }] = await Promise.all([
    git.run([...args, ...range, ...trunks, '--']),
    git.identity(),
  ]);
  const others = rows.split('\n').filter((row) => !row.toLowerCase().endsWith(` ${email.toLowerCase()}`));
  return new Set(others.map((row) => row.split(' ')[0]!));
}

async function findMigrations(git: GitRepository, folder: string): Promise<ObjectId[]> {
  const tips = ['HEAD', '--exclude=squad-state*', '--branches', '--exclude=*/squad-state*', '--remotes'];
  const found: ObjectId[] = [];
  for (const { commit, before, after } of await fileHistory(git, tips, `${folder}/config.json`)) {
    const [earlier, later] = [await configAt(git, before), await configAt(git, after)];
    const moved =
      earlier?.stateBackend !== later?.stateBackend || earlier?.stateGeneration !== later?.stateGeneration;
    if (later && later.stateBackend !== 'local' && moved) found.push(commit);
  }
  return found;
}

/** A committed `config.json`; undefined if there is none, or it is damaged. */
export async function configAt(
  git: GitRepository,
  blob: ObjectId | undefined,
): Promise<SquadConfig | undefined> {
  try {
    return blob && parseConfig('config.json', (await git.readObject(blob)).content);
  } catch (error) {
    if (error instanceof CorruptError) return undefined;
    throw error;
  }
}

import * as path from 'node:path';
import { FolderSnapshot } from '../backends/folder-snapshot.ts';
import { trackedFolder } from '../backends/committed-memory.ts';
import { Intake } from '../backends/intake.ts';
import { retire } from '../backends/retired-strays.ts';
import { readStrayRecord } from '../backends/stray-record.ts';
import type { Workspace } from '../backends/workspace.ts';
import { statOf } from '../files.ts';
import { treeOf } from '../git/commit.ts';
import type { GitRepository } from '../git/git-repository.ts';
import { findEntry, isFile, type TreeEntry } from '../git/tree.ts';
import { readStages, updateIndex } from '../git/user-branch.ts';
import { splitLines } from '../merge/lines.ts';
import { plural } from '../text.ts';
import { planListenerOf } from '../transaction/open-workspace.ts';
import { ensureHooks } from './ensure-hooks.ts';
import { findMemoryConflicts, joinGitBackend, type MemoryConflict } from './memory-conflicts.ts';
import { PreviewBackend } from './preview-backend.ts';

/**
 * Takes in the new entries of every version of each conflicting file, then puts the file and the index back to
 * what HEAD has, or deletes it where the merge does. No file changes before all are stored, and a rerun is
 * safe. It is not undoable: the entries would be in neither place. Gives what it settled.
 */
export async function rescueMemory(workspace: Workspace): Promise<MemoryConflict[]> {
  const { git, dir } = workspace;
  const conflicts = await findMemoryConflicts(workspace);
  if (!git || conflicts.length === 0) return conflicts;
  const authority = await joinGitBackend(workspace, git);
  if (!authority) return [];

  const preview = workspace.caller.dryRun ? new PreviewBackend(authority) : undefined;
  const rescue = async (): Promise<MemoryConflict[]> => {
    const backend = preview ?? authority.backend;
    const intake = new Intake(git, { ...authority, backend }, readStrayRecord(workspace, authority));
    const index = await readStages(git, trackedFolder(workspace));
    const tree = await treeOf(git, await git.resolve('HEAD'));
    const settled = [];
    for (const { key, path: file, kind } of conflicts) {
      const [staged, ancestor, ours, theirs] = index.get(file) ?? [];
      const committed = await findEntry(git, tree, file);
      const stats = statOf(path.join(dir, key));
      const content = await new FolderSnapshot(dir).readKey(key);
      const base = await intake.blob((kind === 'unmerged' ? ancestor : committed)?.id);
      const copies = [
        ...(await Promise.all([staged, ours, theirs].filter(isFile).map(({ id }) => intake.blob(id)))),
        ...(content && kind === 'unmerged' ? sidesOf(content) : [content]),
      ];
      for (const copy of copies) if (copy?.length) await intake.take(key, copy, base);
      settled.push({ key, file, stats, content, kept: kind === 'unmerged' ? theirs && ours : committed });
    }
    if (preview) {
      const files = await Promise.all(
        settled.map(async ({ key, content, kept }) => ({
          path: `${workspace.folderName}/${key}`,
          before: content,
          after: await intake.blob(kept?.id),
        })),
      );
      const state = await preview.edits();
      planListenerOf(workspace)?.({ message: 'Rescue memory', state, files, refs: [], gitConfig: [] });
      return conflicts;
    }
    for (const { key, stats } of settled) if (stats) retire(workspace, dir, key, stats);
    await restore(git, settled);
    await ensureHooks(workspace);
    workspace.caller.warn(
      `Saved the new entries of ${plural(conflicts.length, 'memory file')} in the team's memory. Now repeat or continue the git command.`,
    );
    return conflicts;
  };
  return preview ? rescue() : workspace.exclusive(rescue);
}

async function restore(
  git: GitRepository,
  files: { file: string; kept: TreeEntry | undefined }[],
): Promise<void> {
  await updateIndex(
    git,
    files.map(({ file, kept }) => [file, kept]),
  );
  const input = files.map(({ file, kept }) => (kept ? `${file}\0` : '')).join('');
  if (input) await git.run(['checkout-index', '--index', '-z', '--stdin'], { input });
}

/** The two files that conflict markers interleave, with whatever was edited by hand since. */
function sidesOf(content: Buffer): Buffer[] {
  const sides = { ours: '', theirs: '' };
  let within: 'both' | 'ours' | 'base' | 'theirs' = 'both';
  for (const line of splitLines(content.toString('latin1'))) {
    if (within === 'both' && line.startsWith('<<<<<<< ')) within = 'ours';
    else if (within === 'ours' && line.startsWith('||||||| ')) within = 'base';
    else if (within !== 'both' && line.trimEnd() === '=======') within = 'theirs';
    else if (within === 'theirs' && line.startsWith('>>>>>>> ')) within = 'both';
    else
      for (const side of ['ours', 'theirs'] as const)
        if (within === side || within === 'both') sides[side] += line;
  }
  return Object.values(sides).map((text) => Buffer.from(text, 'latin1'));
}

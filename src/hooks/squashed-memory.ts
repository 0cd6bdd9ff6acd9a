import * as fs from 'node:fs';
import * as path from 'node:path';
import { committedEdits } from '../backends/committed-memory.ts';
import { Intake } from '../backends/intake.ts';
import { readStrayRecord } from '../backends/stray-record.ts';
import type { Workspace } from '../backends/workspace.ts';
import { RefusedError, UsageError } from '../errors.ts';
import { childrenOf } from '../files.ts';
import { treeOf, writeCommit } from '../git/commit.ts';
import type { Checkout } from '../git/find-checkout.ts';

/** The files in which the hooks name each commit that `git merge --squash` has brought in. */
export function squashMarks({ gitDir }: Checkout): string[] {
  const queue = path.join(gitDir, 'squad', 'background');
  return childrenOf(queue)
    .filter(({ name }) => /^squashed-[0-9a-f]+$/.test(name))
    .map(({ name }) => path.join(queue, name));
}

export function clearSquashMarks(marks: readonly string[]): void {
  for (const mark of marks) fs.rmSync(mark, { force: true });
}

/** A squash leaves its branch out of the history, so memory that it dropped is looked for as if it were a merge. */
export async function takeInSquashedMemory(workspace: Workspace, marks: readonly string[]): Promise<void> {
  const { git } = workspace;
  if (!git || marks.length === 0) return;
  await workspace.exclusive(async () => {
    const authority = await workspace.authority();
    const head = await git.resolve('HEAD');
    if (!authority.ref || !head) return;
    const tips = await Promise.all(marks.map((mark) => git.resolve(mark.split('-').at(-1)!)));
    const merge = await writeCommit(git, {
      tree: (await treeOf(git, head))!,
      parents: [head, ...tips.filter((tip) => tip !== undefined)],
      message: 'Stand-in for a squash merge',
    });
    const record = readStrayRecord(workspace, authority);
    const intake = new Intake(git, authority, record);
    const query = { head: merge, shareLogs: authority.shareLogs, record };
    for (const { key, before, after } of await committedEdits(workspace, git, query)) {
      try {
        await intake.take(key, (await intake.blob(after))!, await intake.blob(before));
      } catch (error) {
        if (!(error instanceof RefusedError || error instanceof UsageError)) throw error;
        workspace.caller.warn(`The squashed ${key} (blob ${after}) was not taken in. ${error.message}`);
      }
    }
  });
}

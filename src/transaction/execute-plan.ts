import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../backends/workspace.ts';
import { BusyError, listing, messageOf } from '../errors.ts';
import { readIfPresent, removeTemporaryFiles, replaceFile, resolvePath, statOf } from '../files.ts';
import { findCheckout } from '../git/find-checkout.ts';
import { GitRepository } from '../git/git-repository.ts';
import { sameBytes } from '../text.ts';
import { applyPlan, type Site } from './apply-plan.ts';
import type { JournalEntry } from './journal-file.ts';
import { Journal, type PendingPlan } from './journal.ts';
import { isAtomic, type Plan } from './plan.ts';
import { rollBack } from './roll-back.ts';

/** Applies a plan wholly or not at all. The caller holds the write lock. */
export async function executePlan(
  workspace: Workspace,
  plan: Plan,
  about: Pick<JournalEntry, 'undoable' | 'undoes'>,
): Promise<void> {
  const { root, controlDir, caller } = workspace;
  const edited = plan.files.filter(
    (edit) => !edit.key && !sameBytes(currentContent(root, edit.path), edit.before),
  );
  if (edited.length > 0)
    throw new BusyError(
      listing(
        'Nothing was changed, because these were edited meanwhile. Run the command again.',
        edited.map((edit) => edit.path),
      ),
    );
  if (!about.undoable && isAtomic(plan)) return void (await applyPlan(workspace, plan));

  if (!workspace.git) replaceFile(path.join(controlDir, '.gitignore'), '*\n');
  const pending = new Journal(workspace).begin(plan, { ...about, command: caller.command, root });
  await complete(workspace, workspace, pending);
}

/** Finishes the plan that a killed process left, or rolls it back if it cannot be finished. */
export async function recoverPlan(workspace: Workspace): Promise<void> {
  const journal = new Journal(workspace);
  const { entry, plan } = journal.pending();
  const root = journal.rootOf(entry);
  if (!fs.existsSync(root)) return journal.abandon();
  const checkout = root === workspace.root ? undefined : await findCheckout(root);
  const site = {
    root,
    git: checkout ? new GitRepository(checkout) : workspace.git,
    customBackend: workspace.customBackend,
  };
  for (const folder of new Set(plan.files.map((edit) => path.dirname(resolvePath(root, edit.path)))))
    removeTemporaryFiles(folder);
  try {
    await complete(workspace, site, { entry, plan });
    workspace.caller.warn(`Finished "${entry.message}", which had been interrupted.`);
  } catch (error) {
    if (fs.existsSync(workspace.pendingFile)) throw error;
    workspace.caller.warn(`Rolled back the interrupted "${entry.message}": ${messageOf(error)}`);
  }
}

async function complete(workspace: Workspace, site: Site, pending: PendingPlan): Promise<void> {
  const journal = new Journal(workspace);
  try {
    const skipped = await applyPlan(site, pending.plan);
    if (skipped.length > 0)
      workspace.caller.warn(listing('These were edited meanwhile and were left as they are:', skipped));
    journal.finish(pending);
  } catch (error) {
    // If this fails too the plan stays pending, and the next command tries again.
    await rollBack(site, pending.plan);
    journal.abandon();
    throw error;
  }
  journal.expire();
}

function currentContent(root: string, file: string): Buffer | undefined {
  const absolute = resolvePath(root, file);
  return statOf(absolute)?.isFile() ? readIfPresent(absolute) : undefined;
}

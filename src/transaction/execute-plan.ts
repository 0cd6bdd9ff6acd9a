import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../backends/workspace.ts';
import { BusyError, listing, messageOf } from '../errors.ts';
import { readIfPresent, removeTemporaryFiles, replaceFile, statOf } from '../files.ts';
import { findCheckout } from '../git/find-checkout.ts';
import { GitRepository } from '../git/git-repository.ts';
import { sameBytes } from '../text.ts';
import { applyPlan, type Site } from './apply-plan.ts';
import { Journal, type JournalEntry } from './journal.ts';
import { isAtomic, type Plan } from './plan.ts';
import { rollBack } from './roll-back.ts';

/** Applies a plan wholly or not at all. The caller holds the write lock. */
export async function executePlan(
  workspace: Workspace,
  plan: Plan,
  about: Pick<JournalEntry, 'undoable' | 'undoes'>,
): Promise<void> {
  const { root, controlDir, pendingFile, caller } = workspace;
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
  const journal = new Journal(controlDir);
  const name = journal.record(plan, { ...about, command: caller.command, root });
  try {
    replaceFile(pendingFile, name, { flush: true });
  } catch (error) {
    journal.discard(name);
    throw error;
  }
  await complete(workspace, workspace, name, plan, about.undoable);
}

/** Finishes the plan that a killed process left, or rolls it back if it cannot be finished. */
export async function recoverPlan(workspace: Workspace): Promise<void> {
  const journal = new Journal(workspace.controlDir);
  const name = fs.readFileSync(workspace.pendingFile, 'utf8');
  const root = journal.names().includes(name) && journal.rootOf(journal.entry(name));
  if (!root || !fs.existsSync(root)) return fs.unlinkSync(workspace.pendingFile);
  const [entry, plan] = [journal.entry(name), journal.plan(name)];
  const checkout = root === workspace.root ? undefined : await findCheckout(root);
  const site = {
    root,
    git: checkout ? new GitRepository(checkout) : workspace.git,
    customBackend: workspace.customBackend,
  };
  for (const folder of new Set(plan.files.map((edit) => path.dirname(path.resolve(root, edit.path)))))
    removeTemporaryFiles(folder);
  try {
    await complete(workspace, site, name, plan, entry.undoable);
    workspace.caller.warn(`Finished "${entry.message}", which had been interrupted.`);
  } catch (error) {
    if (fs.existsSync(workspace.pendingFile)) throw error;
    workspace.caller.warn(`Rolled back the interrupted "${entry.message}": ${messageOf(error)}`);
  }
}

async function complete(
  workspace: Workspace,
  site: Site,
  name: string,
  plan: Plan,
  keep: boolean,
): Promise<void> {
  const journal = new Journal(workspace.controlDir);
  try {
    const skipped = await applyPlan(site, plan);
    if (skipped.length > 0)
      workspace.caller.warn(listing('These were edited meanwhile and were left as they are:', skipped));
  } catch (error) {
    // If this fails too the plan stays pending, and the next command tries again.
    await rollBack(site, plan);
    journal.discard(name);
    fs.unlinkSync(workspace.pendingFile);
    throw error;
  }
  if (!keep) journal.discard(name);
  fs.unlinkSync(workspace.pendingFile);
  journal.expire();
}

function currentContent(root: string, file: string): Buffer | undefined {
  const absolute = path.resolve(root, file);
  return statOf(absolute)?.isFile() ? readIfPresent(absolute) : undefined;
}

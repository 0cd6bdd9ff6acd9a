import type { Key } from '../backends/key.ts';
import type { WriteOptions } from '../backends/state-backend.ts';
import type { Workspace } from '../backends/workspace.ts';
import { Draft } from './draft.ts';
import { executePlan } from './execute-plan.ts';
import { planListenerOf } from './open-workspace.ts';
import { isEmpty, touchesOnlyMemory } from './plan.ts';

export interface ChangeOptions extends WriteOptions {
  message: string;
  /** False for housekeeping that `squad undo` must pass over. */
  undoable?: false;
  /** The one key that the change uses, if there is just one: only that is checked for a stray. */
  onlyKey?: Key;
  /** Leaves strays where they are, for a change that deals with them itself. */
  keepStrays?: boolean;
  /** The journal entry that this change takes back. */
  undoes?: string;
}

/**
 * The way a command changes anything. `steps` draws up a draft while other writers wait, so it must not use
 * the network or ask questions. The result is previewed in a dry run, and otherwise applied wholly or not at all.
 */
export function change<T>(
  workspace: Workspace,
  options: ChangeOptions,
  steps: (draft: Draft) => T | Promise<T>,
): Promise<T> {
  const { face, dryRun } = workspace.caller;
  const run = async (): Promise<T> => {
    const authority = await (options.keepStrays
      ? workspace.authority()
      : workspace.state.sweptAuthority(options.onlyKey));
    const draft = new Draft(workspace, authority);
    const result = await steps(draft);
    const plan = await draft.finish(face === 'mcp' ? { ...options, allowSecret: false } : options);
    if (isEmpty(plan)) return result;
    const undoable = options.undoable ?? (face === 'cli' || (face === 'sdk' && !touchesOnlyMemory(plan)));
    if (!dryRun) await executePlan(workspace, plan, { undoable, undoes: options.undoes });
    planListenerOf(workspace)?.(plan);
    return result;
  };
  const runOnce = (): Promise<T> => run().finally(() => (workspace.plannedLink = undefined));
  return dryRun ? runOnce() : workspace.exclusive(runOnce);
}

import * as z from 'zod/mini';
import { parseBackendName } from '../backends/backend-name.ts';
import { WorktreeBackend } from '../backends/worktree-backend.ts';
import { UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { change } from '../transaction/change.ts';
import { openWorkspace, planListenerOf } from '../transaction/open-workspace.ts';
import { planHookRemoval, planHooks } from './plan-hooks.ts';

export const installHooks = defineOperation(z.object({}), (workspace) =>
  change(workspace, { message: 'Install git hooks', keepStrays: true }, async (draft) => {
    const backend = parseBackendName(draft.authority.backend.name);
    if (!backend) throw new UsageError('A team on a custom backend has no git hooks.');
    const config = await draft.gitConfig();
    if (config.flag('squad.hooks') === false) await draft.setGitConfig('squad.hooks', 'true');
    await planHooks(draft, backend, { force: true });
    return { backend };
  }),
);

/** Also declines them, or the next write would put them back. */
export const uninstallHooks = defineOperation(z.object({}), async (workspace) => {
  // No memory is read, so plain files stand in for a backend that may not open.
  const plain = await openWorkspace({
    ...workspace.caller,
    cwd: workspace.root,
    here: true,
    backend: new WorktreeBackend(workspace.dir, workspace.controlDir),
    onPlan: planListenerOf(workspace),
  });
  return change(plain, { message: 'Uninstall git hooks', keepStrays: true }, async (draft) => {
    await draft.setGitConfig('squad.hooks', 'false');
    await planHookRemoval(draft);
    return { removed: true };
  });
});

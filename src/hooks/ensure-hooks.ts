import * as path from 'node:path';
import { parseBackendName } from '../backends/backend-name.ts';
import type { Workspace } from '../backends/workspace.ts';
import { messageOf } from '../errors.ts';
import { fileVersion, readIfPresent, replaceFile, statOf } from '../files.ts';
import { packagePath } from '../package-path.ts';
import { change } from '../transaction/change.ts';
import { VERSION } from '../version.ts';
import { HOOK_NAMES } from './sections.ts';

/**
 * Gives a clone its hooks after a write or a sync, and never fails. It looks again only when the backend,
 * Squad, the git configuration or a hook has changed, as when a hook manager arrives.
 */
export async function ensureHooks(workspace: Workspace): Promise<void> {
  const { git, controlDir, teamPath, caller } = workspace;
  if (!git || caller.dryRun || workspace.customBackend) return;
  try {
    const file = path.join(controlDir, `hooks-checked-${encodeURIComponent(teamPath)}`);
    const backend = parseBackendName((await workspace.authority()).backend.name)!;
    const stamp = (): string =>
      JSON.stringify([
        [VERSION, process.execPath, packagePath('.'), controlDir, backend],
        ['config', ...HOOK_NAMES.map((hook) => `hooks/${hook}`)].map((name) =>
          fileVersion(statOf(path.join(git.checkout.commonDir, name))),
        ),
      ]);
    if (readIfPresent(file)?.toString() === stamp()) return;

    const { planHooks, programFile } = await import('./plan-hooks.ts');
    const options = { message: 'Install git hooks', undoable: false, keepStrays: true } as const;
    const installed = await change(workspace, options, async (draft) => {
      await planHooks(draft, backend, { automatic: true });
      const isNews = draft.files
        .changes()
        .some((edit) => path.resolve(workspace.root, edit.path) !== programFile(controlDir));
      return (
        isNews && (backend === 'local' ? 'a git merge driver for memory files' : 'git hooks that sync memory')
      );
    });
    replaceFile(file, stamp());
    if (installed)
      caller.warn(`Installed ${installed} in this clone. To do without, run "squad hooks uninstall".`);
  } catch (error) {
    caller.warn(`Could not set up Squad's git hooks: ${messageOf(error)} Run "squad hooks install".`);
  }
}

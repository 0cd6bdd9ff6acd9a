import * as path from 'node:path';
import { parseBackendName } from '../backends/backend-name.ts';
import type { Workspace } from '../backends/workspace.ts';
import { statOf } from '../files.ts';
import { Draft } from '../transaction/draft.ts';
import { findHookFolder } from './hook-folder.ts';
import { planHooks, programFile } from './plan-hooks.ts';
import { hasUpstreamSection } from './sections.ts';

export interface HookProblem {
  problem: string;
  remedy: string;
  /** Whether `planHooks` cures it without editing a file of the project's. */
  fixable: boolean;
}

const INSTALL = 'Run "squad hooks install".';

/** Compares what git is set up to do with what an install would set up. */
export async function checkHooks(workspace: Workspace): Promise<HookProblem[]> {
  const { git, root, controlDir } = workspace;
  if (!git) return [];
  const draft = new Draft(workspace, await workspace.authority());
  const backend = parseBackendName(draft.authority.backend.name);
  if (!backend) return [];
  const problems: HookProblem[] = [];

  const folder = await findHookFolder(git, await draft.gitConfig());
  const old = folder.files.filter(({ text }) => hasUpstreamSection(text));
  if (old.length > 0) {
    const declined = (await draft.gitConfig()).flag('squad.hooks') === false;
    problems.push({
      problem: `Upstream Squad's hooks, which can overwrite notes, are still in ${path.dirname(old[0]!.path)}.`,
      remedy:
        folder.place === 'shared'
          ? 'Other repositories use that folder. Once none needs them, delete each block from "# --- squad-sync-hook ---" to its "fi".'
          : INSTALL,
      fixable: folder.place === 'git-dir' && !declined,
    });
  }

  await planHooks(draft, backend, { automatic: true });
  const { files, gitConfig } = await draft.finish({ message: 'Check hooks' });
  // Another installation of Squad may have set the hooks up, and serves as well while it is there.
  const differences = files.filter(
    ({ path: file, before }) => path.resolve(root, file) !== programFile(controlDir) || !allExist(before),
  );
  if (differences.length + gitConfig.length > 0) {
    problems.push({
      problem:
        backend === 'local'
          ? 'The merge driver for memory files is not set up in this clone, or is out of date.'
          : "Squad's git hooks are missing or out of date, so memory may not be synced.",
      remedy: INSTALL,
      fixable: true,
    });
  }
  return problems;
}

function allExist(program: Buffer | undefined): boolean {
  return program?.toString().trimEnd().split('\n').every(statOf) ?? false;
}

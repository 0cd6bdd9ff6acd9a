import * as fs from 'node:fs';
import * as path from 'node:path';
import { isInside, statOf, unlessMissing } from '../files.ts';
import type { GitConfig } from '../git/git-config.ts';
import type { GitRepository } from '../git/git-repository.ts';
import { nulSeparated } from '../git/run-git.ts';
import { HOOK_NAMES, isShellScript, type HookName } from './sections.ts';

export interface HookFile {
  name: HookName;
  path: string;
  /** One character per byte. Undefined unless it is a regular file. */
  text: string | undefined;
  /** Whether a section can be added without changing what the hook does. */
  takesSection: boolean;
}

/** Where the user's hooks are. */
export interface HookFolder {
  /** What git would run without Squad. */
  gitRuns: string;
  /** `shared` is outside this repository, so others may use it too. */
  place: 'git-dir' | 'work-tree' | 'shared';
  files: HookFile[];
}

/** The hooks that stand in for the user's, where those cannot take a section. */
export function forwardersDir(git: GitRepository): string {
  return path.join(git.checkout.commonDir, 'squad', 'hooks');
}

export async function findHookFolder(git: GitRepository, config?: GitConfig): Promise<HookFolder> {
  const { root, commonDir } = git.checkout;
  const isDefault = config && config.get('core.hooksPath') === undefined;
  const { stdout } = isDefault
    ? { stdout: '' }
    : await git.try(['config', '-z', '--type=path', '--get-all', 'core.hooksPath']);
  const gitRuns =
    nulSeparated(stdout)
      .map((value) => path.resolve(root, value))
      .findLast((folder) => folder !== forwardersDir(git)) ?? path.join(commonDir, 'hooks');
  // Husky 9 rewrites `_` whenever it runs, and calls the scripts of the folder above.
  const isHusky =
    path.basename(gitRuns) === '_' &&
    (path.basename(path.dirname(gitRuns)) === '.husky' || fs.existsSync(path.join(gitRuns, 'h')));
  const given = isHusky ? path.dirname(gitRuns) : gitRuns;
  const dir = unlessMissing(() => fs.realpathSync.native(given)) ?? given;
  const place = isInside(commonDir, dir) ? 'git-dir' : isInside(root, dir) ? 'work-tree' : 'shared';
  const files = HOOK_NAMES.map((name) => {
    const file = path.join(dir, name);
    const stats = statOf(file);
    const text = stats?.isFile() ? fs.readFileSync(file, 'latin1') : undefined;
    const runs = isHusky || process.platform === 'win32' || Boolean((stats?.mode ?? 0) & 0o100);
    return {
      name,
      path: file,
      text,
      takesSection: !stats || (text !== undefined && runs && isShellScript(text)),
    };
  });
  return { gitRuns, place, files };
}

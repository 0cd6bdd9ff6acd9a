import * as fs from 'node:fs';
import * as path from 'node:path';
import { unlessMissing } from '../files.ts';
import { packagePath } from '../package-path.ts';
import type { Draft } from '../transaction/draft.ts';
import { forwardersDir } from './hook-folder.ts';
import { HOOK_NAMES } from './sections.ts';

/** Forwarded from the start, so that a hook that the user adds later runs at once. */
const EVERYDAY_HOOKS = [
  ...HOOK_NAMES,
  'prepare-commit-msg',
  'commit-msg',
  'pre-merge-commit',
  'pre-rebase',
  'applypatch-msg',
  'pre-applypatch',
  'post-applypatch',
];

/**
 * Has git run our forwarders, which call the hooks in `userDir`; without `userDir`, ends that. The setting
 * is included on condition of the repository's path: if it moves, git runs the user's hooks directly again.
 * With `onlyOnStateBranch` it holds just in a checkout of that branch.
 */
export async function planForwarding(
  draft: Draft,
  userDir: string | undefined,
  { onlyOnStateBranch = false } = {},
): Promise<void> {
  const git = draft.workspace.requireGit('Git hooks');
  const dir = forwardersDir(git);
  const settings = path.join(draft.workspace.controlDir, 'hooks.config');
  const present = userDir ? (unlessMissing(() => fs.readdirSync(userDir)) ?? []) : [];
  const wanted = new Set(userDir ? [...EVERYDAY_HOOKS, ...present.filter(isHookName)] : []);
  for (const name of draft.files.list(dir)) if (!wanted.has(name)) draft.files.remove(path.join(dir, name));
  for (const name of wanted)
    draft.files.write(path.join(dir, name), fs.readFileSync(packagePath('hooks/forward.sh')), executable());

  if (userDir) draft.files.write(settings, `[core]\n\thooksPath = ${JSON.stringify(withSlashes(dir))}\n`);
  else draft.files.remove(settings);
  const pattern = escapeGlob(withSlashes(git.checkout.commonDir));
  // The second covers linked work trees.
  const everywhere = [`gitdir:${pattern}`, `gitdir:${pattern}/`];
  const onStateBranch = ['onbranch:squad-state*'];
  const conditions = !userDir ? [] : onlyOnStateBranch ? onStateBranch : everywhere;
  for (const condition of [...everywhere, ...onStateBranch])
    await draft.setGitConfig(
      `includeIf.${condition}.path`,
      conditions.includes(condition) ? 'squad/hooks.config' : undefined,
    );
}

/** Windows has no such bit, and asking for it would make every plan differ from the disk. */
export function executable(): { mode?: number } {
  return process.platform === 'win32' ? {} : { mode: 0o755 };
}

export function withSlashes(file: string): string {
  return file.split(path.sep).join('/');
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[]/g, '\\$&');
}

function isHookName(name: string): boolean {
  return /^[a-z][a-z\d-]+$/.test(name);
}

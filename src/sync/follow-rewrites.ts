import type { Workspace } from '../backends/workspace.ts';
import type { GitConfig } from '../git/git-config.ts';
import type { Draft } from '../transaction/draft.ts';

// With this setting git itself copies notes on amend and rebase, so it works without hooks.
const SETTING = 'notes.rewriteRef';
// One value serves every team in the repository.
const NOTES = 'refs/notes/squad*/*';

/** A plan can only replace a setting, so a value of the user's own is left for `followRewrites` to add to. */
export async function planFollowRewrites(draft: Draft): Promise<void> {
  if (!(await draft.gitConfig()).local(SETTING)) await draft.setGitConfig(SETTING, NOTES);
}

/** Where the user has a value of their own beside ours, both stay. */
export async function planStopFollowingRewrites(draft: Draft): Promise<void> {
  const { stdout } = await draft.workspace
    .requireGit(SETTING)
    .try(['config', '--local', '--get-all', SETTING]);
  if (stdout.toString().trim() === NOTES) await draft.setGitConfig(SETTING, undefined);
}

export async function followRewrites({ git, caller }: Workspace, config: GitConfig): Promise<void> {
  if (!git || caller.dryRun || config.get(SETTING) === NOTES) return;
  const { stdout } = await git.try(['config', '--get-all', SETTING]);
  if (!stdout.toString().split('\n').includes(NOTES))
    await git.run(['config', '--local', '--add', SETTING, NOTES]);
}

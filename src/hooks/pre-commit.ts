import * as path from 'node:path';
import { belongsOnBackend } from '../backends/ownership.ts';
import { listing, MissingError } from '../errors.ts';
import type { GitRepository } from '../git/git-repository.ts';
import { nulSeparated } from '../git/run-git.ts';
import { openWorkspace } from '../transaction/open-workspace.ts';
import { checkedOutStateRef, stateCommitProblem } from './state-checkout.ts';

/** Why the commit must not be made, if there is a reason. `indexFile` is the index that git is committing. */
export async function commitProblem(
  git: GitRepository,
  indexFile: string | undefined,
): Promise<string | undefined> {
  const env = { GIT_INDEX_FILE: indexFile };
  if (await checkedOutStateRef(git)) return stateCommitProblem(git, env);

  const args = ['diff', '--cached', '--name-only', '-z', '--no-renames', '--diff-filter=d'];
  const byTeam = new Map<string, { file: string; key: string }[]>();
  for (const file of nulSeparated(await git.run(args, { env }))) {
    const folder = /(?:^|\/)\.(?:squad|ai-team)\//.exec(file);
    const key = folder && file.slice(folder.index + folder[0].length);
    if (!key || !belongsOnBackend(key, true)) continue;
    const teamPath = file.slice(0, folder.index);
    byTeam.getOrInsert(teamPath, []).push({ file, key });
  }

  const refused: string[] = [];
  const commands: string[] = [];
  for (const [teamPath, staged] of byTeam) {
    const settings = await gitBackendSettings(path.join(git.checkout.root, teamPath));
    const memory = staged.filter(({ key }) => settings && belongsOnBackend(key, settings.shareLogs));
    for (const { file } of memory) refused.push(file);
    if (memory.length > 0) commands.push(`squad doctor --fix${teamRootFlag(git, teamPath)}`);
  }
  if (refused.length === 0) return undefined;
  return [
    listing('refusing to commit two-layer state into the working tree', refused),
    listing("To save their new entries in the team's memory and unstage them, run:", [commands.join(' && ')]),
  ].join('\n');
}

/** Undefined for a team whose memory is plain files. It never fetches. */
async function gitBackendSettings(root: string): Promise<{ shareLogs: boolean } | undefined> {
  const workspace = await openWorkspace({ cwd: root, here: true, face: 'background', dryRun: true });
  try {
    const authority = await workspace.authority();
    return authority.ref && authority;
  } catch (error) {
    if (!(error instanceof MissingError)) throw error;
    const { stateBackend, shareLogs = false } = workspace.config;
    return stateBackend === 'local' ? undefined : { shareLogs };
  }
}

/** An absolute path, because the user may be in any folder. */
function teamRootFlag(git: GitRepository, teamPath: string): string {
  return teamPath && ` --team-root '${path.join(git.checkout.root, teamPath).replaceAll("'", "'\\''")}'`;
}

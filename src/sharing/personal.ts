import * as fs from 'node:fs';
import * as path from 'node:path';
import { personalHome, teamFolderIn } from '../backends/locate-team.ts';
import { MissingError } from '../errors.ts';
import { runGit } from '../git/run-git.ts';

/** The repository of the personal team, for `open({ cwd, here: true })`. Throws if there is no such team. */
export function personalTeamRoot(): string {
  const root = personalHome();
  if (!teamFolderIn(root))
    throw new MissingError(`There is no personal team in ${root}. Run "squad init --global" first.`);
  return root;
}

/** Makes the personal team's folder a git repository of its own, and gives it. For `init --global`. */
export async function ensurePersonalRepository(): Promise<string> {
  const root = personalHome();
  fs.mkdirSync(root, { recursive: true });
  if (!fs.existsSync(path.join(root, '.git'))) await runGit(root, ['init', '--quiet']);
  return root;
}

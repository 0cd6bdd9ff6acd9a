import * as fs from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import { MissingError } from '../errors.ts';
import { isInside, statWithoutLinks, unlessMissing } from '../files.ts';
import { findCheckout, type Checkout } from '../git/find-checkout.ts';

export type TeamFolderName = '.squad' | '.ai-team';

export interface TeamLocation {
  /** The folder that holds the team's folder. */
  root: string;
  folderName: TeamFolderName;
  checkout: Checkout | undefined;
}

/** The personal team's place. It is used only when asked for, never found by walking up. */
export function personalHome(): string {
  return path.resolve(process.env.SQUAD_HOME || path.join(homedir(), '.squad'));
}

export function teamFolderIn(root: string): TeamFolderName | undefined {
  return (['.squad', '.ai-team'] as const).find((name) => statWithoutLinks(root, name)?.isDirectory());
}

/** The team's folder, given the repository that holds it or that folder itself. */
export function teamFolderAt(place: string): string | undefined {
  const folderName = teamFolderIn(place);
  if (folderName) return path.join(place, folderName);
  const marks = ['team.md', 'decisions.md', 'routing.md', 'skills'];
  return marks.some((name) => fs.existsSync(path.join(place, name))) ? place : undefined;
}

/** Walks up to the top of the work tree. A linked work tree without a team uses the main checkout's. */
export async function locateTeam(from: string): Promise<TeamLocation | undefined> {
  const start = realFolder(from);
  const checkout = await findCheckout(start);
  const [personal, usual] = [personalHome(), path.join(homedir(), '.squad')].map((folder) =>
    unlessMissing(() => fs.realpathSync.native(folder)),
  );
  for (let root = start; ; root = path.dirname(root)) {
    const folderName = teamFolderIn(root);
    const dir = path.join(root, folderName ?? '');
    const fromOutside = root === personal && start !== root && start !== dir && !isInside(dir, start);
    if (folderName && dir !== personal && dir !== usual && !fromOutside)
      return { root, folderName, checkout };
    if (root === checkout?.root || root === path.dirname(root)) break;
  }
  return checkout && checkout.mainRoot !== checkout.root ? locateTeam(checkout.mainRoot) : undefined;
}

/** Exactly this folder, whether or not it has a team yet. */
export async function locateAt(folder: string): Promise<TeamLocation> {
  const root = realFolder(folder);
  return { root, folderName: teamFolderIn(root) ?? '.squad', checkout: await findCheckout(root) };
}

function realFolder(folder: string): string {
  const real = unlessMissing(() => fs.realpathSync.native(folder));
  if (!real || !fs.statSync(real).isDirectory()) throw new MissingError(`${folder} is not a directory.`);
  return real;
}

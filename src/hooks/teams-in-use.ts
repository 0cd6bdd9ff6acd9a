import { childrenOf } from '../files.ts';

/** The folders, from the top of the work tree, of the teams that this clone has used on a git backend. */
export function teamsInUse(controlDir: string): string[] {
  return childrenOf(controlDir)
    .filter(({ name }) => /^in-use(-|$)/.test(name))
    .map(({ name }) => decodeURIComponent(name.slice('in-use-'.length)));
}

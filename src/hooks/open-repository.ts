import { MissingError } from '../errors.ts';
import { findCheckout } from '../git/find-checkout.ts';
import { GitRepository } from '../git/git-repository.ts';

/** The repository around `dir`, for work that concerns all of its teams, or a checkout that has none. */
export async function openRepository(dir: string): Promise<GitRepository> {
  const checkout = await findCheckout(dir);
  if (!checkout) throw new MissingError('This folder is not in a git repository.');
  return new GitRepository(checkout);
}

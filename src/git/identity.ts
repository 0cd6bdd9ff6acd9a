import type { Checkout } from './find-checkout.ts';
import { GitConfig } from './git-config.ts';
import type { Identity } from './repository.ts';
import { tryGit } from './run-git.ts';

/** Git strips punctuation from the ends of a name or address, and angle brackets from all of it. */
const USED_AS_WRITTEN = /^\w(?:[^<>\n]*\w)?$/;

/** Who git would name as the author of a commit. */
export async function findIdentity(checkout: Checkout): Promise<Identity> {
  const config = GitConfig.fromFiles(checkout);
  const [name, email] = ['name', 'email'].map((part) => {
    const value =
      process.env[`GIT_AUTHOR_${part.toUpperCase()}`] ??
      config?.get(`author.${part}`) ??
      config?.get(`user.${part}`);
    return value !== undefined && USED_AS_WRITTEN.test(value) ? value : undefined;
  });
  return name && email ? { name, email } : askGit(checkout);
}

async function askGit({ root }: Checkout): Promise<Identity> {
  const { stdout } = await tryGit(root, ['var', 'GIT_AUTHOR_IDENT']);
  const [, name = 'Squad', email = 'squad@localhost'] = /^(.+) <(.*)>/.exec(stdout.toString()) ?? [];
  return { name, email };
}

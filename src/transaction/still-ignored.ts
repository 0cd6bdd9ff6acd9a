import { relativePath, resolvePath } from '../files.ts';
import { ignoredAmong } from '../git/user-branch.ts';
import { plainText } from '../text.ts';
import type { Draft } from './draft.ts';

/** A path from the folder that holds the team, as git names it. */
export function inRepository({ workspace }: Draft, file: string): string {
  return relativePath(workspace.git?.checkout.root ?? workspace.root, resolvePath(workspace.root, file));
}

/** Those of `files` that git ignores by a rule that the draft keeps. */
export async function stillIgnored(draft: Draft, files: readonly string[]): Promise<Set<string>> {
  const ignored = await ignoredAmong(
    draft.workspace.requireGit('This'),
    files.map((file) => inRepository(draft, file)),
  );
  const ownRules = new Set(
    plainText(draft.files.read('.gitignore'))
      .split('\n')
      .map((line) => line.trim()),
  );
  return new Set(
    files.filter((file) => {
      const rule = ignored.get(inRepository(draft, file));
      return rule && (rule.source !== inRepository(draft, '.gitignore') || ownRules.has(rule.pattern));
    }),
  );
}

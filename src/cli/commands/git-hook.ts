import * as path from 'node:path';
import { listing } from '../../errors.ts';
import { openRepository } from '../../hooks/open-repository.ts';
import { defineCommand } from '../command.ts';
import { warn } from '../output.ts';

/** The shim stops a commit for this status only, so that a broken Squad never does. */
const REFUSED = 3;

export default [
  defineCommand({
    name: 'git-hook pre-commit',
    summary: 'Check what is staged',
    example: 'squad git-hook pre-commit',
    hidden: true,
    async run() {
      const { commitProblem } = await import('../../hooks/pre-commit.ts');
      const index = process.env.GIT_INDEX_FILE;
      const problem = await commitProblem(await openRepository('.'), index && path.resolve(index));
      if (!problem) return;
      warn(`squad pre-commit: ${problem}`);
      process.exitCode = REFUSED;
    },
  }),
  defineCommand({
    name: 'git-hook merge',
    args: '<base> <ours> <theirs> <path>',
    summary: 'Merge a memory file by entry',
    example: 'squad git-hook merge base.md ours.md theirs.md .squad/decisions.md',
    hidden: true,
    async run({ args: [base, ours, theirs, file] }) {
      const { mergeForGit } = await import('../../hooks/merge-driver.ts');
      const name = path.posix.normalize(file!);
      const titles = mergeForGit(base!, ours!, theirs!, name);
      if (titles.length > 0)
        warn(listing(`Both sides edited these in ${name}, and both versions are kept:`, titles));
    },
  }),
];

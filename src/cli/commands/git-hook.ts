import * as path from 'node:path';
import { listing, messageOf } from '../../errors.ts';
import type { RefName } from '../../git/repository.ts';
import { ensureHooks } from '../../hooks/ensure-hooks.ts';
import { openRepository } from '../../hooks/open-repository.ts';
import { rootsOfTeamsInUse } from '../../hooks/teams-in-use.ts';
import { defineCommand } from '../command.ts';
import { warn } from '../output.ts';

/** The shim stops a commit or a push for this status only, so that a broken Squad never does. */
const REFUSED = 3;

const SYNC_TIME_LIMIT_MS = 5 * 60_000;

export default [
  defineCommand({
    name: 'git-hook sync',
    args: '[pushed-ref...]',
    summary: 'Sync every team that this clone uses',
    example: 'squad git-hook sync refs/heads/squad-state',
    hidden: true,
    async run({ args: pushedRefs, open }) {
      // Ending at any point is safe, and the next hook tries again.
      setTimeout(() => process.exit(1), SYNC_TIME_LIMIT_MS).unref();
      const { syncAndPromote } = await import('../../memory/notes/sync-and-promote.ts');
      const { clearSquashMarks, squashMarks, takeInSquashedMemory } =
        await import('../../hooks/squashed-memory.ts');
      const { checkout } = await openRepository('.');
      const marks = squashMarks(checkout);
      const waiting = new Set(rootsOfTeamsInUse(checkout));
      for (const cwd of waiting) {
        try {
          const workspace = await open({ cwd, here: true, face: 'background' });
          await takeInSquashedMemory(workspace, marks);
          waiting.delete(cwd);
          if (waiting.size === 0) clearSquashMarks(marks);
          const { ref = '' } = await workspace.authority();
          // A hook manager may have rewritten the other hooks.
          if (ref) await ensureHooks(workspace);
          await syncAndPromote(workspace, { quiet: true, userPushed: pushedRefs.includes(ref) });
        } catch (error) {
          // The other teams still get their turn.
          warn(messageOf(error));
        }
      }
    },
  }),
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
    name: 'git-hook pre-push',
    args: '[notes-ref...]',
    summary: 'Screen the notes that are being pushed',
    example: 'squad git-hook pre-push refs/notes/squad/wren',
    hidden: true,
    async run({ args: refs, open }) {
      const { notesPushProblem } = await import('../../sync/publish-notes.ts');
      // The screen is the same for every team in the repository.
      const [cwd] = rootsOfTeamsInUse((await openRepository('.')).checkout);
      const workspace = await open({ cwd, here: true, face: 'background' });
      for (const ref of refs) {
        const problem = await notesPushProblem(workspace, ref as RefName);
        if (!problem) continue;
        warn(`squad pre-push: ${problem}`);
        process.exitCode = REFUSED;
      }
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

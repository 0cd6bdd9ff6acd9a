import { installHooks, uninstallHooks } from '../../hooks/install-hooks.ts';
import { openRepository } from '../../hooks/open-repository.ts';
import { refreshStateCheckout } from '../../hooks/state-checkout.ts';
import { plural } from '../../text.ts';
import { defineCommand } from '../command.ts';

export default [
  defineCommand({
    name: 'hooks install',
    summary: 'Set up the git hooks that sync memory, or the merge driver on the local backend',
    example: 'squad hooks install',
    writes: true,
    async run({ open }) {
      const result = await installHooks(await open());
      const text =
        result.backend === 'local'
          ? 'Git merges memory files by entry in this clone. The local backend needs no hooks.'
          : 'The git hooks are installed: commits, pulls and pushes now sync memory in the background.';
      return { data: result, text };
    },
  }),
  defineCommand({
    name: 'hooks uninstall',
    summary: "Remove Squad's git hooks and merge driver from this clone, and keep them out",
    example: 'squad hooks uninstall',
    writes: true,
    async run({ open }) {
      const workspace = await open();
      return {
        data: await uninstallHooks(workspace),
        text: [
          'Removed the git hooks and the merge driver. "squad hooks install" puts them back.',
          ...(workspace.config.stateBackend === 'local'
            ? []
            : ['Until then, memory is shared only when you run "squad sync".']),
        ].join('\n'),
      };
    },
  }),
  defineCommand({
    name: 'hooks refresh',
    summary: 'In a checkout of the state branch, merge newer entries into the files so that you can commit',
    example: 'squad hooks refresh',
    writes: true,
    async run({ dryRun }) {
      const files = await refreshStateCheckout(await openRepository('.'), { dryRun });
      return { data: { files }, text: `Brought ${plural(files.length, 'file')} up to date.` };
    },
  }),
];

import { UsageError } from '../errors.ts';
import type { InstallOptions } from '../upgrade/install.ts';
import type { OptionValues } from './command.ts';

/** The flags that `init` and `upgrade` share. */
export const INSTALL_OPTIONS = {
  client: { value: 'NAMES', multiple: true, help: 'Set up these agent hosts, or all' },
  clients: { value: 'NAMES', multiple: true, help: 'The same as --client' },
  workflows: { help: 'Install the GitHub workflows, also those that were deleted' },
  'no-workflows': { help: 'Leave workflows alone, now and in later upgrades' },
} as const;

export function installChoices(options: OptionValues<typeof INSTALL_OPTIONS>): InstallOptions {
  if (options.workflows && options['no-workflows'])
    throw new UsageError('Give --workflows or --no-workflows, not both.');
  return {
    clients: [...(options.client ?? []), ...(options.clients ?? [])],
    workflows: options['no-workflows'] ? false : options.workflows,
  };
}

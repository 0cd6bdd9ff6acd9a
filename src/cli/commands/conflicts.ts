import { listing } from '../../errors.ts';
import type { OpenConflict } from '../../sync/conflicts.ts';
import { listConflicts, resolveConflict } from '../../sync/resolve-conflict.ts';
import { defineCommand } from '../command.ts';

const NEXT_STEP =
  'Both versions were kept. Put the file right with "squad state edit KEY", then run "squad conflicts resolve KEY".';

export default [
  defineCommand({
    name: 'conflicts',
    summary: 'List the memory that two people changed in ways that disagree',
    example: 'squad conflicts',
    async run({ open }) {
      const conflicts = await listConflicts(await open());
      const text =
        conflicts.length > 0 ? [...conflicts.map(describe), NEXT_STEP].join('\n') : 'No conflicts.';
      return { data: conflicts, text };
    },
  }),
  defineCommand({
    name: 'conflicts resolve',
    args: '<key>',
    summary: 'Settle a conflict with the file as it stands now',
    example: 'squad conflicts resolve decisions.md',
    options: { 'use-other': { help: 'Replace the file with the version that was set aside' } },
    writes: true,
    async run({ args: [key], options, open }) {
      const conflict = await resolveConflict(await open(), { key: key!, useOther: options['use-other'] });
      return { data: conflict, text: `Settled the conflict in ${conflict.key}.` };
    },
  }),
];

function describe({ key, titles, otherVersions }: OpenConflict): string {
  return listing(key, [
    ...titles.filter((title) => title !== key),
    ...otherVersions.map((other) => `The other version: squad state read ${other} (--use-other takes it)`),
  ]);
}

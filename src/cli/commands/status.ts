import { describeWaiting } from '../../memory/waiting.ts';
import type { SyncStatus } from '../../sync/sync-status.ts';
import { oneLine, plural, some } from '../../text.ts';
import { status, type Status } from '../../upgrade/status.ts';
import { defineCommand } from '../command.ts';
import { table } from '../output.ts';

export default defineCommand({
  name: 'status',
  summary: 'Show the team, its backend, what is not shared yet, and what needs attention',
  example: 'squad status',
  options: { global: { help: 'Show your personal team' } },
  async run({ open }) {
    const report = await status(await open());
    return { data: report, text: table(rowsOf(report)) };
  },
});

function rowsOf({
  dir,
  linkedTo,
  members,
  backend,
  ref,
  sync,
  strays,
  conflicts,
  waiting,
  napIsDue,
}: Status): string[][] {
  const rows = [
    ['Team', linkedTo ? `${dir}, linked to ${linkedTo}` : dir],
    [
      'Members',
      members.length > 0
        ? some(
            members.map(({ name }) => name),
            8,
          )
        : 'none yet. Run "squad init" to have some proposed.',
    ],
    ['Backend', ref ? `${backend} (${ref})` : backend],
    ...(sync ? syncRows(sync) : []),
  ];
  if (strays.length > 0) rows.push(['Strays', `${some(strays)}. "squad sync" takes in their new entries.`]);
  if (conflicts.length > 0)
    rows.push([
      'Conflicts',
      `${some(conflicts.map(({ key }) => key))}. Both versions are kept; see "squad conflicts".`,
    ]);
  rows.push(...waiting.map((item) => ['Handoff', describeWaiting(item)]));
  if (napIsDue) rows.push(['Nap', 'due. Run "squad nap" to fold the inbox and archive old entries.']);
  return rows;
}

function syncRows({ remote, published, unshared, unsharedNotes, held, lastSync }: SyncStatus): string[][] {
  const pending = [...unshared, ...unsharedNotes];
  const advice = !remote
    ? 'There is no remote to share with.'
    : `${published ? '' : `Not published on ${remote} yet. `}${held ? 'Hooks are holding back. ' : ''}Run "squad sync".`;
  const outcome = lastSync?.error ? `failed: ${oneLine(lastSync.error)}` : `with ${lastSync?.remote}`;
  return [
    [
      'Unshared',
      pending.length > 0 ? `${plural(pending.length, 'change')}: ${some(pending, 3)}. ${advice}` : 'nothing',
    ],
    ['Last sync', lastSync ? `${lastSync.time.replace(/\.\d+/, '')} ${outcome}` : 'never'],
  ];
}

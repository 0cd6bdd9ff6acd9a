import { listing, UsageError } from '../../errors.ts';
import { syncAndPromote } from '../../memory/notes/sync-and-promote.ts';
import { syncStatus, type SyncStatus } from '../../sync/sync-status.ts';
import { plural } from '../../text.ts';
import { defineCommand } from '../command.ts';

const NOTHING_TO_SYNC = 'Nothing to sync: on the local backend, memory travels with your commits.';

export default defineCommand({
  name: 'sync',
  summary: "Fetch, merge and publish the team's memory and notes",
  example: 'squad sync',
  options: {
    push: { help: 'Publish, after merging what the remote has' },
    pull: { help: 'Take in what others wrote, and publish nothing' },
    remote: { value: 'NAME', help: 'Use this remote in place of squad.remote or origin' },
    quiet: { help: 'As hooks run it: no output, no prompts and no first publication' },
    republish: { help: "After the remote's state was deleted or rewritten: publish all that this clone has" },
    adopt: {
      help: "After the remote's state was deleted or rewritten: take what is left, plus this clone's unshared writes",
    },
    'allow-secret': { help: 'Publish notes even though they look as if they hold a secret' },
  },
  writes: true,
  async run({ options, open, dryRun }) {
    const { push, pull, remote, quiet, republish, adopt } = options;
    if (republish && adopt) throw new UsageError('Choose one of --republish and --adopt.');
    const workspace = await open(quiet ? { face: 'background', progress() {} } : {});
    if (dryRun) {
      const status = await syncStatus(workspace);
      return { data: status, text: status ? preview(status, remote, pull && !push) : NOTHING_TO_SYNC };
    }
    const result = await syncAndPromote(workspace, {
      direction: push === pull ? undefined : push ? 'push' : 'pull',
      remote,
      quiet,
      recovery: republish ? 'republish' : adopt ? 'adopt' : undefined,
      allowSecret: options['allow-secret'],
    });
    const local = !(await workspace.authority()).ref;
    return { data: result, text: quiet ? '' : describe(result, { local, pullOnly: pull === true && !push }) };
  },
});

function preview(status: SyncStatus, remote = status.remote, pullOnly = false): string {
  const outgoing = pullOnly ? [] : [...status.unshared, ...status.unsharedNotes];
  if (!remote) return 'There is no remote to sync with.';
  return outgoing.length > 0
    ? listing(`Merges what ${remote} has, and publishes changes to:`, outgoing)
    : `Merges what ${remote} has, and publishes nothing.`;
}

function describe(
  { remote, pulled, pushed, carried, conflicts, promoted }: Awaited<ReturnType<typeof syncAndPromote>>,
  { local, pullOnly }: { local: boolean; pullOnly: boolean },
): string {
  if (!remote) return NOTHING_TO_SYNC;
  const names = (refs: string[]): string =>
    refs.map((ref) => ref.replace(/^refs\/(heads\/)?/, '')).join(', ');
  const lines = [
    pulled.length > 0 && `Took in ${names(pulled)}.`,
    carried.length > 0 &&
      `Carried over from the team's former backend: ${carried.join(', ')}.${local ? ' Commit that to share it.' : ''}`,
    promoted.length > 0 && `Added ${plural(promoted.length, 'note')} to decisions.md.`,
    pushed.length > 0 && `Published ${names(pushed)} to ${remote}.`,
  ].filter(Boolean);
  if (lines.length === 0 && local) lines.push(NOTHING_TO_SYNC);
  if (lines.length === 0)
    lines.push(
      pullOnly ? `Nothing new on ${remote}.` : `Up to date: ${remote} and this clone have the same memory.`,
    );
  if (conflicts.length > 0)
    lines.push(
      `${plural(conflicts.length, 'file has', 'files have')} two versions of something. See "squad conflicts".`,
    );
  return lines.join('\n');
}

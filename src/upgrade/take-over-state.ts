import * as fs from 'node:fs';
import * as path from 'node:path';
import { FolderSnapshot } from '../backends/folder-snapshot.ts';
import type { Key } from '../backends/key.ts';
import { upstreamProfileDir } from '../backends/linked-team.ts';
import { classOf, leavesUpstreamBranch } from '../backends/ownership.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import { MissingError } from '../errors.ts';
import type { RefName } from '../git/repository.ts';
import { ignoredAmong } from '../git/user-branch.ts';
import { mergeContent } from '../merge/merge-content.ts';
import type { Draft } from '../transaction/draft.ts';
import { knownRemoteCopy, markerOf } from '../transaction/hand-over.ts';
import { inRepository } from '../transaction/still-ignored.ts';

const IGNORED_CONFIG = /^(# Squad: local config.*\r?\n)?\.squad\/config\.json(\r?\n|$)/m;

/**
 * Brings the parts of a team that upstream Squad kept elsewhere into the work tree: external state, and
 * whatever on its branch is not memory. It comes before the steps that read casting, and can be repeated.
 */
export async function planStateTakeover(draft: Draft): Promise<void> {
  await takeInExternalState(draft);
  const { ref } = draft.authority;
  if (!ref || (await markerOf(draft, ref))) return;
  const branch = await draft.store(ref);
  const takenBefore = await takenByTeammate(draft, ref);
  for (const { key } of await branch.files()) {
    if (classOf(key) === 'logs' && draft.config().shareLogs !== true) await shareLogsFromNowOn(draft);
    if (!leavesUpstreamBranch(key)) continue;
    takeIn(draft, key, (await branch.readKey(key))!, await takenBefore(key));
    branch.set(key, undefined);
  }
}

/** Gives the version of a key that a teammate's takeover has moved to the work tree, and maybe converted. */
async function takenByTeammate(
  draft: Draft,
  ref: RefName,
): Promise<(key: Key) => Promise<Buffer | undefined>> {
  const git = draft.workspace.git!;
  const [ours, theirs] = [await draft.ref(ref), await knownRemoteCopy(draft, ref)];
  if (!ours || !theirs || draft.authority.generation === 0) return async () => undefined;
  const [shared] = await git.mergeBases(ours, theirs);
  const [before, after] = [await TreeSnapshot.at(git, shared), await TreeSnapshot.at(git, theirs)];
  const published = await after.marker();
  // Until the teammate publishes the branch, its remote copy is the one that they took over.
  return async (key) => (published && (await after.readKey(key)) ? undefined : before.readKey(key));
}

async function takeInExternalState(draft: Draft): Promise<void> {
  const { stateLocation, projectKey } = draft.config();
  if (stateLocation !== 'external') return;
  const name =
    typeof projectKey === 'string' ? projectKey : path.basename(draft.workspace.root).toLowerCase();
  const dir = path.join(upstreamProfileDir(), 'projects', name.replace(/[^\w.-]|^\.+$/g, '-'));
  if (!fs.existsSync(dir)) {
    throw new MissingError(
      `This team's state is in ${dir}, which is not on this machine. Run "squad upgrade" where it is, and commit the result.`,
    );
  }
  const external = new FolderSnapshot(dir);
  for (const { key } of await external.files())
    if (key !== 'config.json') takeIn(draft, key, (await external.readKey(key))!);
  draft.updateConfig({ stateLocation: undefined, projectKey: undefined });
  // The config named a folder of this machine. From now on it is the team's.
  const rules = draft.files.read('.gitignore')?.toString('latin1');
  if (rules) draft.files.write('.gitignore', Buffer.from(rules.replace(IGNORED_CONFIG, ''), 'latin1'));
}

/** The copy from elsewhere is the one that upstream used, so it wins where one file cannot hold both. */
function takeIn(draft: Draft, key: Key, content: Buffer, base?: Buffer): void {
  if (base?.equals(content)) return;
  const present = draft.files.read(draft.pathOf(key));
  const merged = mergeContent(key, present && base, present, content);
  const displaced = present && merged.conflicts.some((conflict) => conflict.displaced);
  draft.files.write(draft.pathOf(key), displaced ? content : merged.content!);
  if (!displaced) return;
  draft.files.write(draft.pathOf(`.scratch/replaced/${key}`), present);
  draft.workspace.caller.warn(
    `${key} had two versions. The work tree's is kept in ${draft.pathOf(`.scratch/replaced/${key}`)}.`,
  );
}

/** Logs on the branch were shared already. The ignored ones in the work tree never were, and stay private. */
async function shareLogsFromNowOn(draft: Draft): Promise<void> {
  const logs = draft.files.list(draft.folderName).filter((key) => classOf(key) === 'logs');
  const ignored = await ignoredAmong(
    draft.workspace.git!,
    logs.map((key) => inRepository(draft, draft.pathOf(key))),
  );
  for (const key of logs.filter((log) => ignored.has(inRepository(draft, draft.pathOf(log))))) {
    draft.files.rename(draft.pathOf(key), draft.pathOf(`.scratch/unshared/${key}`));
  }
  if (ignored.size > 0)
    draft.workspace.caller.warn(
      `Logs that were never shared are now in ${draft.pathOf('.scratch/unshared')}.`,
    );
  draft.updateConfig({ shareLogs: true });
}

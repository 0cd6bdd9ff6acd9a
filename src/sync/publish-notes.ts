import * as path from 'node:path';
import { trackingRef } from '../backends/backend-name.ts';
import { findSecrets } from '../backends/screen-secrets.ts';
import { stateRemoteName } from '../backends/state-remotes.ts';
import type { Workspace } from '../backends/workspace.ts';
import { BusyError, listing, RefusedError } from '../errors.ts';
import { readIfPresent } from '../files.ts';
import { treeOf, writeCommit } from '../git/commit.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { contains } from './merge-base.ts';
import { readVersions } from './merge-state-trees.ts';
import { parseNote, type NoteRecord } from './note-records.ts';
import { readNotesTree } from './notes-tree.ts';

/** Lists the records that a person stored with `--allow-secret`. */
export function allowedNotesFile({ controlDir }: Workspace): string {
  return path.join(controlDir, 'allowed-notes');
}

export function allowedNotes(workspace: Workspace): Set<string> {
  return new Set(readIfPresent(allowedNotesFile(workspace))?.toString().split('\n'));
}

/** A record as the screen should see it: JSON escapes would hide the line breaks of a private key. */
export function screenedText({ text }: Pick<NoteRecord, 'text'>): Buffer {
  return Buffer.from(text.replace(/\\[nrt]/g, '\n').replaceAll('\\"', '"'));
}

/** Plain `git notes` does not pass through Squad's write path, so notes are screened on their way out. Gives the commands that fix them. */
async function secretNotes(
  workspace: Workspace,
  ref: RefName,
  ours: ObjectId,
  theirs: ObjectId | undefined,
): Promise<string[]> {
  const git = workspace.requireGit('Notes');
  const allowed = allowedNotes(workspace);
  const published = await readNotesTree(git, await treeOf(git, theirs));
  const publishedBlobs = new Set(published.values());
  const name = ref.slice('refs/notes/'.length);
  // The command is for pasting, and a ref's name can hold what a shell would run.
  const shownRef = /^[\p{L}\p{N}/._-]+$/u.test(name) ? name : 'REF';
  const places: string[] = [];
  for (const [commit, blob] of await readNotesTree(git, await treeOf(git, ours))) {
    if (publishedBlobs.has(blob)) continue;
    const [before, after] = await readVersions(git, [published.get(commit), blob, undefined]);
    const known = new Set(parseNote(before).map(({ id }) => id));
    const added = parseNote(after).filter(({ id }) => !known.has(id) && !allowed.has(id));
    const text = screenedText({ text: added.map((record) => record.text).join('\n') });
    const [finding] = await findSecrets([{ key: commit, before: undefined, after: text }]);
    if (finding) places.push(`git notes --ref=${shownRef} edit ${commit.slice(0, 12)}   # ${finding.rule}`);
  }
  return places;
}

/** Why the user's own push of a notes ref must stop. Unlike a sync, it sends every commit, removed notes included. */
export async function notesPushProblem(workspace: Workspace, ref: RefName): Promise<string | undefined> {
  const git = workspace.requireGit('Notes');
  const theirs = await git.resolveRef(trackingRef(stateRemoteName(await git.config()), ref));
  const unpublished = await git.run(['rev-list', ref, '--not', '--glob=refs/squad/remotes', '--']);
  for (const commit of unpublished.split('\n').filter(Boolean) as ObjectId[]) {
    if ((await secretNotes(workspace, ref, commit, theirs)).length > 0)
      return (
        `refusing to push ${ref}: a note there holds, or once held, what looks like a secret.\n` +
        'Run "squad sync" instead. It names the note, and never sends text that was removed.'
      );
  }
  return undefined;
}

/** Screens the unpublished commits of a notes ref and turns them into one, so that a removed note is never sent. */
export function squashNotes(
  workspace: Workspace,
  ref: RefName,
  theirs: ObjectId | undefined,
  allowSecret: boolean,
): Promise<ObjectId | undefined> {
  const git = workspace.requireGit('Notes');
  return workspace.exclusive(async () => {
    // Plain `git notes` takes no lock of ours and moves the ref unconditionally, so it can undo a merge.
    const ours = await git.resolveRef(ref);
    if (ours && (!theirs || (await contains(git, ours, theirs)))) {
      const places = allowSecret ? [] : await secretNotes(workspace, ref, ours, theirs);
      if (places.length > 0)
        throw new RefusedError(
          `${listing(`${ref} was not published, because a note holds what looks like a secret. Remove it with:`, places)}\n` +
            'If it is no secret, a person can run "squad sync --allow-secret".',
        );
      const tree = (await treeOf(git, ours))!;
      const after =
        tree === (await treeOf(git, theirs))
          ? theirs
          : await writeCommit(git, { tree, parents: theirs ? [theirs] : [], message: 'Update notes' });
      if (await git.updateRefs([{ name: ref, before: ours, after }])) return after;
    }
    throw new BusyError(`Git changed ${ref} during the sync. Run "squad sync" again.`);
  });
}

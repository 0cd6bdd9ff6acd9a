import { parseKey, unportableName, type Key } from '../backends/key.ts';
import { classOf } from '../backends/ownership.ts';
import { listing, UsageError } from '../errors.ts';
import { treeOf } from '../git/commit.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { mergeContent } from '../merge/merge-content.ts';
import { plainText } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { parseNote } from './note-records.ts';
import { readNotesTree } from './notes-tree.ts';

/** Upstream Squad's mirror of the state. While it exists, git cannot create `refs/notes/squad/<agent>`. */
export const UPSTREAM_NOTES: RefName = 'refs/notes/squad';

/** The keys that the mirror has been seen to hold. A teammate's stale copy cannot bring back one that was deleted since. */
const SEEN_KEYS = 'archive/upstream-notes.jsonl';

export function keptNameOf(tip: ObjectId): RefName {
  return `refs/notes/upstream-squad/${tip.slice(0, 12)}`;
}

/** Takes in the keys that only the mirror at `tip` holds, and keeps it under another name. Gives those keys. */
export async function planMirrorIntake(
  draft: Draft,
  tip: ObjectId,
  accepts: (key: Key) => boolean,
): Promise<string[]> {
  const { workspace, state } = draft;
  const seen = new Set(plainText(await state.read(SEEN_KEYS)).split('\n'));
  const [taken, refused, lines]: [string[], string[], string[]] = [[], [], []];
  for (const [name, content] of await readMirror(workspace.requireGit('Notes'), tip)) {
    const line = JSON.stringify({ key: name });
    if (seen.has(line)) continue;
    lines.push(`${line}\n`);
    const key = portableKey(name);
    if (!key || !accepts(key)) refused.push(JSON.stringify(name));
    else if (!(await state.exists(name)) && !(await state.exists(key))) {
      state.write(key, content);
      taken.push(key);
    }
  }
  if (lines.length > 0) await state.append(SEEN_KEYS, lines.sort().join(''));
  await draft.setRef(keptNameOf(tip), tip);
  if (refused.length > 0)
    workspace.caller.warn(listing(`These are not memory, and stay in ${keptNameOf(tip)}:`, refused));
  return taken;
}

export function isMemoryOrLog(key: Key): boolean {
  return classOf(key) === 'memory' || classOf(key) === 'logs';
}

/** Each note is a JSON object of key to text. One release wrote to whichever commit was HEAD, so there can be many. */
async function readMirror(git: GitRepository, tip: ObjectId): Promise<Map<string, Buffer>> {
  const values = new Map<string, Buffer>();
  const blobs = (await readNotesTree(git, await treeOf(git, tip))).values();
  for (const { content } of await Promise.all(Array.from(blobs, (id) => git.readObject(id)))) {
    for (const { text, fields } of parseNote(content)) {
      if (!text.startsWith('{')) continue;
      for (const [key, value] of Object.entries(fields)) {
        if (typeof value === 'string')
          values.set(key, mergeContent(key, undefined, values.get(key), Buffer.from(value)).content!);
      }
    }
  }
  return values;
}

/** Upstream's logs can have a time with colons in their name. */
function portableKey(name: string): Key | undefined {
  try {
    const key = parseKey(name).replace(/[:<>"|?*]/g, '-') as Key;
    return key.split('/').some(unportableName) ? undefined : key;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** Takes over this clone's own copy of the mirror, if it has one. */
export async function planLocalMirrorTakeover(
  draft: Draft,
  accepts: (key: Key) => boolean,
): Promise<string[]> {
  const tip = draft.workspace.git && (await draft.ref(UPSTREAM_NOTES));
  if (!tip) return [];
  const taken = await planMirrorIntake(draft, tip, accepts);
  await draft.setRef(UPSTREAM_NOTES, undefined);
  return taken;
}

import { hash } from 'node:crypto';
import type { Workspace } from '../../backends/workspace.ts';
import { MissingError, UsageError } from '../../errors.ts';
import { treeOf } from '../../git/commit.ts';
import type { GitRepository } from '../../git/git-repository.ts';
import type { ObjectId } from '../../git/repository.ts';
import { parseNote, type NoteRecord } from '../../sync/note-records.ts';
import { isCommitId, readNotesTree } from '../../sync/notes-tree.ts';
import { notesPrefixOf } from '../../sync/sync-status.ts';

/** One thing that an agent attached to a commit. */
export interface Note {
  /** The same in every clone, and after the commit is rewritten. */
  id: string;
  /** The last part of the notes ref: an agent, `research` or `review`. */
  owner: string;
  /** Several once a rewrite has copied the note. */
  commits: ObjectId[];
  fields: NoteRecord['fields'];
}

export async function requireTwoLayer(workspace: Workspace): Promise<GitRepository> {
  const { name } = (await workspace.authority()).backend;
  if (name !== 'two-layer')
    throw new UsageError(
      `Notes on commits need the two-layer backend, and this team is on ${name}. Run "squad upgrade --state-backend two-layer".`,
    );
  return workspace.requireGit('Notes');
}

export async function resolveCommit(git: GitRepository, revision: string): Promise<ObjectId> {
  const commit = await git.resolve(`${revision}^{commit}`);
  if (!commit) throw new MissingError(`${revision} is not a commit in this repository.`);
  return commit;
}

/** Accepts `wren`, `squad/wren` and `refs/notes/squad/wren`. */
export function ownerNamed(ref: string): string {
  return ref.replace(/^(refs\/notes\/)?squad[^/]*\//, '');
}

export function noteId(owner: string, record: Pick<NoteRecord, 'id'>): string {
  return hash('sha256', `${owner}\n${record.id}`).slice(0, 12);
}

/** Every note of the team, oldest first. */
export async function readNotes(workspace: Workspace): Promise<Note[]> {
  const git = workspace.requireGit('Notes');
  const prefix = notesPrefixOf(workspace);
  const notes = new Map<string, Note>();
  for (const [ref, tip] of await git.listRefs(prefix)) {
    const owner = ref.slice(prefix.length);
    const blobs = [...(await readNotesTree(git, await treeOf(git, tip)))];
    const contents = await Promise.all(blobs.map(([, blob]) => git.readObject(blob)));
    for (const [index, [commit]] of blobs.entries()) {
      if (!isCommitId(git, commit)) continue;
      for (const record of parseNote(contents[index]!.content)) {
        const id = noteId(owner, record);
        notes.getOrInsert(id, { id, owner, commits: [], fields: record.fields }).commits.push(commit);
      }
    }
  }
  return [...notes.values()].sort(byTime);
}

export function byTime(a: Note, b: Note): number {
  return `${fieldText(a, 'timestamp')} ${a.id}` < `${fieldText(b, 'timestamp')} ${b.id}` ? -1 : 1;
}

/** The first of these fields that the note has, as text. Agents write lists and objects too. */
export function fieldText({ fields }: Pick<Note, 'fields'>, ...names: string[]): string {
  const asText = (value: unknown): string =>
    typeof value === 'string' ? value.trim() : JSON.stringify(value);
  const texts = names.map((name) => [fields[name] ?? []].flat().map(asText).join('; '));
  return texts.find(Boolean) ?? '';
}

export function summaryOf(note: Pick<Note, 'fields'>): string {
  return fieldText(note, 'decision', 'content', 'topic', 'findings') || JSON.stringify(note.fields);
}

/** Models sometimes quote the value. */
export function hasFlag({ fields }: Note, flag: 'promote_to_permanent' | 'archive_on_close'): boolean {
  return fields[flag] === true || fields[flag] === 'true';
}

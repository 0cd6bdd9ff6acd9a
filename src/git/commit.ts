import { CorruptError } from '../errors.ts';
import type { Identity, ObjectId, ObjectReader, Repository } from './repository.ts';

export interface Commit {
  tree: ObjectId;
  parents: ObjectId[];
  author: Identity;
  date: Date;
  message: string;
  signed: boolean;
}

export async function readCommit(objects: ObjectReader, id: ObjectId): Promise<Commit> {
  const { type, content } = await objects.readObject(id);
  const text = content.toString();
  const end = text.includes('\n\n') ? text.indexOf('\n\n') : text.length;
  const headers = text.slice(0, end);
  const tree = /^tree ([0-9a-f]+)$/m.exec(headers)?.[1];
  if (type !== 'commit' || !tree) throw new CorruptError(`Git object ${id} is not a commit.`);
  const [, name = '', email = '', seconds = 0] = /^author ([^<\n]*) <([^>\n]*)> (\d+)/m.exec(headers) ?? [];
  return {
    tree: tree as ObjectId,
    parents: Array.from(headers.matchAll(/^parent ([0-9a-f]+)$/gm), (match) => match[1] as ObjectId),
    author: { name, email },
    date: new Date(Number(seconds) * 1000),
    message: text.slice(end + 2),
    signed: /^gpgsig/m.test(headers),
  };
}

/** The tree of a commit; no commit has the empty tree. */
export async function treeOf(
  objects: ObjectReader,
  commit: ObjectId | undefined,
): Promise<ObjectId | undefined> {
  return commit && (await readCommit(objects, commit)).tree;
}

/** Writes an unsigned commit by the user, dated now. No ref moves. */
export async function writeCommit(
  repository: Repository,
  { tree, parents, message }: Pick<Commit, 'tree' | 'parents' | 'message'>,
): Promise<ObjectId> {
  const { name, email } = await repository.identity();
  const stamp = `${name} <${email}> ${Math.floor(Date.now() / 1000)} +0000`;
  const headers = [
    `tree ${tree}`,
    ...parents.map((id) => `parent ${id}`),
    `author ${stamp}`,
    `committer ${stamp}`,
  ];
  return repository.writeObject('commit', Buffer.from(`${headers.join('\n')}\n\n${message.trimEnd()}\n`));
}

import { sameBytes, toBytes, type Content } from '../text.ts';
import { checkChanges } from './check-changes.ts';
import { parseKey, type Key } from './key.ts';
import type { ChangeSet } from './overlay-snapshot.ts';
import { screenSecrets, type Revision } from './screen-secrets.ts';
import type { Snapshot } from './snapshot.ts';

/** New content by key; `null` deletes. */
export type Changes = Readonly<Record<string, Content | null>>;

export interface WriteOptions {
  /** What the change does, for the history. */
  message?: string;
  /** Who makes it. */
  agent?: string;
  allowSecret?: boolean;
}

/** Computes changes from a snapshot. It may run more than once, so it must have no other effect. */
export type Transaction = (snapshot: Snapshot) => Changes | Promise<Changes>;

/** Holds a team's state. A backend of your own implements `snapshot` and `commit`; the rest is derived. */
export abstract class StateBackend {
  abstract readonly name: string;

  abstract snapshot(): Promise<Snapshot>;

  /**
   * Applies what `compute` gives, wholly or not at all, and only on top of the snapshot that it was given;
   * if another writer came first, calls it again. Nothing is checked here: callers use `transact`.
   */
  abstract commit(compute: (snapshot: Snapshot) => Promise<ChangeSet>, options: WriteOptions): Promise<void>;

  /** The one way to write. Keys and sizes are checked, and new text is screened for secrets. */
  transact(transaction: Transaction, options: WriteOptions = {}): Promise<void> {
    return this.commit(async (snapshot) => {
      const changes = new Map<Key, Buffer | undefined>();
      for (const [key, content] of Object.entries(await transaction(snapshot))) {
        changes.set(parseKey(key), content === null ? undefined : toBytes(content));
      }
      const revisions = await checkedRevisions(snapshot, changes, options);
      return new Map(revisions.map(({ key, after }) => [key, after]));
    }, options);
  }

  async read(key: string): Promise<Buffer | undefined> {
    return (await this.snapshot()).read(key);
  }

  async exists(key: string): Promise<boolean> {
    return (await this.snapshot()).exists(key);
  }

  async list(folder = ''): Promise<string[]> {
    return (await this.snapshot()).list(folder);
  }

  write(key: string, content: Content, options?: WriteOptions): Promise<void> {
    return this.transact(() => ({ [key]: content }), { message: `Write ${key}`, ...options });
  }

  /** Adds no newline of its own. */
  append(key: string, content: Content, options?: WriteOptions): Promise<void> {
    return this.transact(async (snapshot) => ({ [key]: appended(await snapshot.read(key), content) }), {
      message: `Append to ${key}`,
      ...options,
    });
  }

  /** Gives whether the key existed. */
  async delete(key: string, options?: WriteOptions): Promise<boolean> {
    let existed = false;
    await this.transact(
      async (snapshot) => {
        existed = await snapshot.exists(key);
        return { [key]: null };
      },
      { message: `Delete ${key}`, ...options },
    );
    return existed;
  }
}

export function appended(current: Buffer | undefined, content: Content): Buffer {
  return current ? Buffer.concat([current, toBytes(content)]) : toBytes(content);
}

/** The changes that make a difference, once they have passed every check of the write path. */
export async function checkedRevisions(
  snapshot: Snapshot,
  changes: ChangeSet,
  { allowSecret, message, agent }: WriteOptions,
): Promise<(Revision & { key: Key })[]> {
  await checkChanges(snapshot, changes);
  const all = await Promise.all(
    Array.from(changes, async ([key, after]) => ({ key, before: await snapshot.readKey(key), after })),
  );
  const revisions = all.filter(({ before, after }) => !sameBytes(before, after));
  if (!allowSecret && revisions.length > 0) {
    // Names and the message end up in git objects too.
    const labels = [message, agent, ...revisions.filter(({ before }) => !before).map(({ key }) => key)].join(
      '\n',
    );
    await screenSecrets([
      ...revisions,
      { key: 'the key or message', before: undefined, after: Buffer.from(labels) },
    ]);
  }
  return revisions;
}

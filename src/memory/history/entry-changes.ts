import type { Key } from '../../backends/key.ts';
import { classOf } from '../../backends/ownership.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import { diffEntries } from '../../merge/diff-entries.ts';
import { entryIdentity, type Entry } from '../../merge/entries.ts';
import { plainText, sameBytes } from '../../text.ts';
import { authorOf } from '../memory-entries.ts';
import { agentOfKey } from '../memory-kinds.ts';

/** What happened to one entry. A file that is not Markdown counts as one entry. */
export interface EntryChange {
  key: string;
  type: 'added' | 'removed' | 'changed' | 'moved';
  title: string;
  /** Who the entry says wrote it, or whose history it is in. */
  author?: string;
  /** For a move: the key that it left. */
  from?: string;
  addedLines: string[];
  removedLines: string[];
}

interface FileVersions {
  key: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
}

/** Whether `key` is `scope` or below it. No scope means all of memory. */
export function inScope(key: string, scope: Key | undefined): boolean {
  return scope ? key === scope || key.startsWith(`${scope}/`) : classOf(key) === 'memory';
}

export async function changesBetween(
  before: Snapshot,
  after: Snapshot,
  scope: Key | undefined,
): Promise<EntryChange[]> {
  const versionsIn = async (snapshot: Snapshot): Promise<Map<Key, string>> =>
    new Map(
      (await snapshot.files())
        .filter(({ key }) => inScope(key, scope))
        .map(({ key, version }) => [key, version]),
    );
  const [earlier, later] = await Promise.all([versionsIn(before), versionsIn(after)]);
  const keys = [...new Set([...earlier.keys(), ...later.keys()])].filter(
    (key) => earlier.get(key) !== later.get(key),
  );
  return changesInKeys(before, after, keys);
}

/** An entry that left one file and came to another, as in a nap, is one move. */
export async function changesInKeys(earlier: Snapshot, later: Snapshot, keys: Key[]): Promise<EntryChange[]> {
  const files = await Promise.all(
    keys
      .toSorted()
      .map(async (key) => ({ key, before: await earlier.readKey(key), after: await later.readKey(key) })),
  );
  const changes = files.filter(({ before, after }) => !sameBytes(before, after)).flatMap(changesInFile);
  const removed = new Map(
    changes
      .filter(({ type }) => type === 'removed')
      .map((change) => [change.removedLines.join('\n'), change]),
  );
  const moved = new Set<EntryChange>();
  for (const change of changes) {
    const origin =
      change.type === 'added' && change.addedLines.length > 0 && removed.get(change.addedLines.join('\n'));
    if (!origin || moved.has(origin)) continue;
    moved.add(origin);
    Object.assign(change, { type: 'moved', from: origin.key, addedLines: [] });
  }
  return changes.filter((change) => !moved.has(change));
}

function changesInFile({ key, before, after }: FileVersions): EntryChange[] {
  const wholeFile = !before ? 'added' : after ? 'changed' : 'removed';
  if (before?.includes(0) || after?.includes(0))
    return [{ key, type: wholeFile, title: key, addedLines: [], removedLines: [] }];
  const describe = (
    type: EntryChange['type'],
    title: string,
    earlier: string,
    later: string,
  ): EntryChange => {
    const [old, current] = [linesOf(earlier), linesOf(later)];
    const author = authorOf(later || earlier) ?? agentOfKey(key);
    return {
      key,
      type,
      title,
      author,
      addedLines: without(current, old),
      removedLines: without(old, current),
    };
  };
  const [earlier, later] = [plainText(before), plainText(after)];
  if (!/\.md$/i.test(key)) return earlier === later ? [] : [describe(wholeFile, key, earlier, later)];
  const { added, removed, changed } = diffEntries(earlier, later);
  const titleOf = (entry: Entry): string => entry.title || '(top of the file)';
  return [
    ...removed.map((entry) => describe('removed', titleOf(entry), entry.text, '')),
    ...changed.map((pair) => describe('changed', titleOf(pair.after), pair.before.text, pair.after.text)),
    ...added.map((entry) => describe('added', titleOf(entry), '', entry.text)),
  ];
}

function linesOf(text: string): string[] {
  const content = entryIdentity(text);
  return content ? content.split('\n') : [];
}

/** `lines` less one copy of each of `others`. */
function without(lines: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

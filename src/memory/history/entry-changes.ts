import * as path from 'node:path';
import type { Key } from '../../backends/key.ts';
import { classOf } from '../../backends/ownership.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import { diffEntries } from '../../merge/diff-entries.ts';
import { entryIdentity, type Entry } from '../../merge/entries.ts';
import { plainText, sameBytes } from '../../text.ts';
import { inboxHeading } from '../inbox.ts';
import { authorOf } from '../memory-entries.ts';
import { agentOfKey, isInboxKey } from '../memory-kinds.ts';
import { takeOutMoves, without, type TextVersions } from './moved-entries.ts';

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
function inScope(key: string, scope: Key | undefined): boolean {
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
        .filter(({ key }) => inScope(key, scope) || inScope(key, undefined))
        .map(({ key, version }) => [key, version]),
    );
  const [earlier, later] = await Promise.all([versionsIn(before), versionsIn(after)]);
  const keys = [...new Set([...earlier.keys(), ...later.keys()])].filter(
    (key) => earlier.get(key) !== later.get(key),
  );
  return changesInKeys(before, after, keys, scope);
}

/** Entries move between the files of one folder, and from the inbox to the top. */
const homeOf = (key: string): string => (/^decisions\//i.test(key) ? '.' : path.posix.dirname(key));

/** `keys` are all that may differ. An entry that left one file and came to another, as in a nap, is one move. */
export async function changesInKeys(
  earlier: Snapshot,
  later: Snapshot,
  keys: Key[],
  scope: Key | undefined,
): Promise<EntryChange[]> {
  const homes = new Set(keys.filter((key) => inScope(key, scope)).map(homeOf));
  const files = await Promise.all(
    keys
      .filter((key) => inScope(key, scope) || (inScope(key, undefined) && homes.has(homeOf(key))))
      .toSorted()
      .map(async (key) => ({ key, before: await earlier.readKey(key), after: await later.readKey(key) })),
  );
  const changed = files.filter(({ before, after }) => !sameBytes(before, after));
  const { moves, rest } = takeOutMoves(
    changed
      .filter(hasEntries)
      .map(({ key, before, after }) => ({ key, earlier: textOf(key, before), later: textOf(key, after) })),
  );
  const moved = moves.map(({ entry, from, to }): EntryChange => ({
    ...describe(to, 'moved', entry.title, entry.text, entry.text),
    from,
  }));
  return [
    ...changed.filter((file) => !hasEntries(file)).flatMap(changeOfFile),
    ...rest.flatMap(changesOfEntries),
    ...moved,
  ].filter(({ key, from }) => inScope(key, scope) || (from && inScope(from, scope)));
}

function isBinary({ before, after }: FileVersions): boolean {
  return Boolean(before?.includes(0) || after?.includes(0));
}

function hasEntries(file: FileVersions): boolean {
  return /\.md$/i.test(file.key) && !isBinary(file);
}

/** An inbox file is read with the heading that it gets when it is folded. */
function textOf(key: string, content: Buffer | undefined): string {
  const text = plainText(content);
  return isInboxKey(key) ? inboxHeading(key, text) + text : text;
}

function changeOfFile(file: FileVersions): EntryChange[] {
  const { key, before, after } = file;
  const type = !before ? 'added' : after ? 'changed' : 'removed';
  if (isBinary(file)) return [describe(key, type, key, '', '')];
  const [earlier, later] = [plainText(before), plainText(after)];
  return earlier === later ? [] : [describe(key, type, key, earlier, later)];
}

function changesOfEntries({ key, earlier, later }: TextVersions): EntryChange[] {
  const { added, removed, changed } = diffEntries(earlier, later);
  const titleOf = (entry: Entry): string => entry.title || '(top of the file)';
  return [
    ...removed.map((entry) => describe(key, 'removed', titleOf(entry), entry.text, '')),
    ...changed.map(({ before, after }) => describe(key, 'changed', titleOf(after), before.text, after.text)),
    ...added.map((entry) => describe(key, 'added', titleOf(entry), '', entry.text)),
  ];
}

function describe(
  key: string,
  type: EntryChange['type'],
  title: string,
  earlier: string,
  later: string,
): EntryChange {
  const [old, current] = [linesOf(earlier), linesOf(later)];
  const author = authorOf(later || earlier) ?? agentOfKey(key);
  return { key, type, title, author, addedLines: without(current, old), removedLines: without(old, current) };
}

function linesOf(text: string): string[] {
  const content = entryIdentity(text);
  return content ? content.split('\n') : [];
}

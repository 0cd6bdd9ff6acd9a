import { entryIdentity, splitEntries } from '../../merge/entries.ts';
import { announcesEntry } from '../../merge/headings.ts';
import { appendBlock, editDocument } from '../../team/markdown/edit.ts';
import { plainText, withNewlinesOf } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';
import type { InstalledPlugin } from './installed.ts';

export type AddedEntry = InstalledPlugin['entries'][number];

/** A plugin's decisions, each under a heading that makes it an entry of its own in the team's log. */
export function decisionEntries(plugin: string, decisions: string, date: string): AddedEntry[] {
  return splitEntries(decisions).flatMap((entry) => {
    const text = entryIdentity(entry.text);
    const body = entry.level === 0 ? text : text.replace(/^.*\n?/, '');
    if (entry.level <= 2 && !body.trim()) return [];
    const title = entry.level <= 1 ? `Conventions of the ${plugin} plugin` : entry.title;
    return [
      {
        key: 'decisions.md',
        text: announcesEntry(entry) ? text : `### ${date}: ${title}\n${body}`.trimEnd(),
      },
    ];
  });
}

/** Appends the entries that their files lack, whatever date they carry there. Gives those. */
export async function planEntries(draft: Draft, entries: AddedEntry[]): Promise<AddedEntry[]> {
  const added: AddedEntry[] = [];
  for (const key of new Set(entries.map((entry) => entry.key))) {
    const known =
      plainText(await draft.state.read(key)) +
      plainText(await draft.state.read(key.replace(/\.md$/, '-archive.md')));
    const missing = entries.filter((entry) => entry.key === key && !known.includes(undated(entry)));
    if (missing.length > 0)
      await editDocument(draft, key, (text) =>
        appendBlock(text, missing.map((entry) => entry.text).join('\n\n')),
      );
    added.push(...missing);
  }
  return added;
}

/** Takes out the entries that stand as they were added: with no edit, and nothing written below them. */
export async function planEntryRemoval(draft: Draft, entries: AddedEntry[]): Promise<void> {
  for (const { key, text: entry } of entries) {
    if (!/^(?:decisions|agents\/[^/]+\/history)\.md$/.test(key) || !entry.startsWith('#')) continue;
    await editDocument(draft, key, (text) => {
      const block = withNewlinesOf(text, `${entry}\n`);
      const at = text.indexOf(block);
      const [before, after] = [text.slice(0, at), text.slice(at + block.length)];
      if (at < 0 || !/^\s*(?:#|$)/.test(after)) return text;
      return before.replace(/(?<=\n)\r?\n$/, '') + after;
    });
  }
}

export function undated({ text }: AddedEntry): string {
  return text.replace(/^### \d{4}-\d\d-\d\d/, '');
}

import { newlineOf, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { joinEntries, storedEntries } from './entry-bytes.ts';
import { withEntry } from './entry-text.ts';
import { idOf } from './memory-entries.ts';
import { DIRECTIVES } from './memory-kinds.ts';

/** Adds a bullet to the list at the top of `directives.md`. Under a later heading it would seem to be about that topic only. */
export async function planRule(draft: Draft, rule: string, id: string): Promise<void> {
  const content = (await draft.state.read(DIRECTIVES)) ?? Buffer.alloc(0);
  const { bom, entries } = storedEntries(DIRECTIVES, content);
  const firstRecord = entries.findIndex(({ form }) => form === 'record');
  const top = firstRecord < 0 ? entries : entries.slice(0, firstRecord);
  const [head, model] = [joinEntries(bom, top), content.toString('latin1')];
  const bullet = `- ${rule.replaceAll('<!--', '<\\!--')} <!-- id: ${id} -->\n`;
  const continuesList = /^[-*] .*\n$/.test(top.at(-1)?.text ?? '');
  const parts = continuesList
    ? [head, Buffer.from(withNewlinesOf(model, bullet))]
    : [withEntry(head, bullet, 'Directives')];
  if (firstRecord >= 0) parts.push(Buffer.from(newlineOf(model)), content.subarray(head.length));
  draft.state.write(DIRECTIVES, Buffer.concat(parts));
}

/** Moves the rule with this id, if there is one, to `directives-archive.md`: people and agents read the file itself too. */
export async function planRuleRetirement(draft: Draft, id: string): Promise<void> {
  const content = await draft.state.read(DIRECTIVES);
  if (!content) return;
  const { bom, entries } = storedEntries(DIRECTIVES, content);
  const retired = entries.filter(({ form, text }) => form !== 'frame' && idOf(text) === id);
  if (retired.length === 0) return;
  const archive = 'directives-archive.md';
  draft.state.write(
    DIRECTIVES,
    joinEntries(
      bom,
      entries.filter((entry) => !retired.includes(entry)),
    ),
  );
  draft.state.write(
    archive,
    withEntry(await draft.state.read(archive), retired[0]!.bytes, 'Directives Archive'),
  );
}

import type { Key } from '../../backends/key.ts';
import { planCastingUpdate } from '../../team/casting/index.ts';
import { charterKey, parseCharter } from '../../team/charter.ts';
import { refuseIfGenerated } from '../../team/generated.ts';
import { planRegistration } from '../../team/hire.ts';
import { editDocument } from '../../team/markdown/edit.ts';
import { oneLine } from '../../team/markdown/lines.ts';
import { addRosterRow, removeRosterRow } from '../../team/roster-edits.ts';
import { findMember, readRoster } from '../../team/roster.ts';
import { plainText, slugify } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';

export function agentOf(key: Key | string): string | undefined {
  return /^agents\/([^/]+)\/charter\.md$/.exec(key)?.[1];
}

/** Puts a plugin's agent on the roster. Call it before its charter is written. Gives its name. */
export async function planMember(draft: Draft, id: string, charter: Buffer): Promise<string> {
  await refuseIfGenerated(draft, 'team.md');
  const parsed = parseCharter(plainText(charter));
  const title = oneLine(parsed.name ?? '').slice(0, 60);
  // A template may hold a placeholder, or the name of someone who is on the team.
  const usable = /^\p{L}[\p{L}\p{N} .'-]*$/u.test(title) && !findMember(await readRoster(draft.state), title);
  const name = usable ? title : id;
  const role = oneLine(parsed.role ?? name).slice(0, 120);
  await planRegistration(draft, [{ id, name, role, universe: 'plugin' }]);
  const row = { name, role, status: '✅ Active', charter: draft.pathOf(charterKey(id)) };
  await editDocument(draft, 'team.md', (text) => addRosterRow(text || '# Team\n', row).text);
  return name;
}

export async function planMemberRemoval(draft: Draft, id: string): Promise<void> {
  const member = findMember(await readRoster(draft.state), id);
  if (!member) return;
  await planCastingUpdate(draft, (agents) => {
    if (Object.hasOwn(agents, slugify(id))) agents[slugify(id)]!.status = 'retired';
  });
  await editDocument(draft, 'team.md', (text) => removeRosterRow(text, member));
}

import { plainText } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { splitHistory } from './split-history.ts';

const HISTORY = /^agents\/[^/]+\/history\.md$/;
const NAMES_TEAM_FILES = /^(?:(?:team|routing|ceremonies)\.md|agents\/[^/]+\/charter\.md)$/;

/** One file of an export, made to fit another project. */
export function adapted(
  draft: Draft,
  key: string,
  content: Buffer,
  from: { source: string; time: string },
): Buffer {
  if (HISTORY.test(key)) return splitHistory(content, from.source, from.time);
  if (!NAMES_TEAM_FILES.test(key)) return content;
  return Buffer.from(content.toString('latin1').replaceAll('.ai-team/', draft.pathOf('')), 'latin1');
}

/** Early upstream releases export no roster, routing or decisions. The roster is rebuilt from the charters. */
export async function planMissingFiles(draft: Draft): Promise<void> {
  const { state } = draft;
  if (!(await state.exists('routing.md'))) state.write('routing.md', '# Routing\n');
  if (!(await state.exists('decisions.md'))) state.write('decisions.md', '# Decisions\n');
  if (plainText(await state.read('team.md')).trim()) return;
  const { charterKey, readCharter } = await import('../team/charter.ts');
  const { addRosterRow } = await import('../team/roster-edits.ts');
  let roster = '# Team\n';
  for (const id of await state.list('agents')) {
    const charter = await readCharter(state, id);
    if (!charter) continue;
    const row = { name: charter.name ?? id, role: charter.role ?? id, status: '✅ Active' };
    roster = addRosterRow(roster, { ...row, charter: draft.pathOf(charterKey(id)) }).text;
  }
  state.write('team.md', roster);
}

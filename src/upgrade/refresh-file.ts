import { COPILOT_COORDINATOR } from '../clients/configured-hosts.ts';
import { planBackupCopy } from '../clients/backup.ts';
import { mergeText } from '../merge/merge-text.ts';
import { withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { withGeneratedPartsOf } from './stamps.ts';

export interface FileChange {
  path: string;
  /** `merged` holds the user's edit and the new template. `replaced` has a backup. */
  action: 'created' | 'updated' | 'merged' | 'replaced' | 'removed';
  backup?: string;
}

const BOM = '\xEF\xBB\xBF';

/** One character per byte, so that an edit in any encoding survives; without BOM, and with LF. */
export function comparable(content: string | Buffer): string {
  const text = Buffer.from(content).toString('latin1').replaceAll('\r\n', '\n');
  return text.startsWith(BOM) ? text.slice(BOM.length) : text;
}

/** Brings an owned file up to `template`. `base` is what it was installed as, where that is known. */
export function planRefresh(
  draft: Draft,
  path: string,
  { template, base, discardEdits }: { template: string; base: string | undefined; discardEdits: boolean },
): FileChange | undefined {
  const present = draft.files.read(path);
  if (!present) {
    draft.files.write(path, template);
    return { path, action: 'created' };
  }
  const wanted = comparable(template);
  const restamped = (content: string | Buffer): string =>
    path === COPILOT_COORDINATOR ? withGeneratedPartsOf(wanted, comparable(content)) : comparable(content);
  const [current, installed] = [restamped(present), base === undefined ? undefined : restamped(base)];
  const edited = current !== installed && current !== wanted;
  const canMerge = installed !== undefined && !discardEdits;
  const merged = !edited ? wanted : canMerge ? mergeText(installed, current, wanted) : undefined;
  if (merged === comparable(present)) return undefined;

  const backup = merged === undefined && planBackupCopy(draft, path);
  const model = present.toString('latin1');
  const text = (model.startsWith(BOM) ? BOM : '') + withNewlinesOf(model, merged ?? wanted);
  draft.files.write(path, Buffer.from(text, 'latin1'));
  if (backup) return { path, action: 'replaced', backup };
  return { path, action: edited ? 'merged' : 'updated' };
}

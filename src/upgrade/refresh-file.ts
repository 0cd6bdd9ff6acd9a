import { mergeText } from '../merge/merge-text.ts';
import { sameBytes, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { COORDINATOR, withGeneratedPartsOf } from './stamps.ts';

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
    path === COORDINATOR ? withGeneratedPartsOf(wanted, comparable(content)) : comparable(content);
  const [current, installed] = [restamped(present), base === undefined ? undefined : restamped(base)];
  const edited = current !== installed && current !== wanted;
  const canMerge = installed !== undefined && !discardEdits;
  const merged = !edited ? wanted : canMerge ? mergeText(installed, current, wanted) : undefined;
  if (merged === comparable(present)) return undefined;

  const model = present.toString('latin1');
  const text = (model.startsWith(BOM) ? BOM : '') + withNewlinesOf(model, merged ?? wanted);
  draft.files.write(path, Buffer.from(text, 'latin1'));
  if (merged === undefined) return { path, action: 'replaced', backup: planBackup(draft, path, present) };
  return { path, action: edited ? 'merged' : 'updated' };
}

/** A backup is never overwritten: later ones are numbered. */
function planBackup(draft: Draft, path: string, content: Buffer): string {
  for (let number = 1; ; number++) {
    const backup = `${path}.local-backup${number > 1 ? `.${number}` : ''}`;
    if (!draft.files.exists(backup)) draft.files.write(backup, content);
    if (sameBytes(draft.files.read(backup), content)) return backup;
  }
}

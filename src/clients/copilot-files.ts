import { plainText, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { capabilitiesIn } from './agents.ts';
import { planBackup } from './backup.ts';
import { COPILOT_COORDINATOR } from './configured-hosts.ts';
import type { Agent } from './host.ts';
import { copilotFiles } from './owned-files.ts';

/** Brings the roster in Copilot's coordinator up to date. The rest of that file is `squad upgrade`'s. */
export function planCapabilities(draft: Draft, coordinator: Agent): void {
  const text = draft.files.text(COPILOT_COORDINATOR) ?? '';
  const present = capabilitiesIn(text);
  if (!present) return;
  const next = withNewlinesOf(text, capabilitiesIn(coordinator.prompt)!);
  draft.files.write(
    COPILOT_COORDINATOR,
    text.replace(present, () => next),
  );
}

export function planMissingCopilotFiles(draft: Draft, coordinator: Agent): void {
  if (draft.files.exists(COPILOT_COORDINATOR)) return;
  for (const { path, content } of copilotFiles(coordinator))
    if (!draft.files.exists(path)) draft.files.write(path, content);
}

export function planCopilotFilesRemoval(draft: Draft, coordinator: Agent): void {
  planCapabilities(draft, coordinator);
  for (const { path, content } of copilotFiles(coordinator)) {
    const present = draft.files.read(path);
    if (!present) continue;
    if (plainText(present) !== content) planBackup(draft, path, 'had text that this release does not write');
    draft.files.remove(path);
  }
}

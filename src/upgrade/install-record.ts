import * as z from 'zod/mini';
import { COPILOT_COORDINATOR } from '../clients/configured-hosts.ts';
import { RefusedError } from '../errors.ts';
import { compareText, formatJson, parseJson, plainText, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { VERSION } from '../version.ts';
import { isNewer, isOurCoordinator, stampOf } from './stamps.ts';

const INSTALLER = 'squad-engine';
const RECORD_KEY = 'templates/.installed.json';

const stampSchema = z.object({ installer: z.literal(INSTALLER), version: z.string() });
const recordSchema = z.object({ workflows: z.boolean(), files: z.record(z.string(), z.array(z.string())) });

/** What Squad installed. It is committed, so that any clone can tell an edit from a template. */
export interface InstallRecord {
  workflows: boolean;
  /** Each file as it was shipped, by path. */
  files: Map<string, string>;
}

export interface Installed {
  /** Of the last install or upgrade. Undefined if there was none. */
  version: string | undefined;
  /** Whether upstream Squad wrote the coordinator last. */
  byUpstream: boolean;
  record: InstallRecord | undefined;
}

/** Refuses a repository that a newer release has written. */
export function readInstalled(draft: Draft): Installed {
  const file = draft.pathOf(RECORD_KEY);
  const [bytes, coordinator] = [draft.files.read(file), plainText(draft.files.read(COPILOT_COORDINATOR))];
  const recorded = bytes && parseJson(file, bytes, stampSchema).version;
  const stamp = coordinator ? stampOf(coordinator) : undefined;
  const ours = isOurCoordinator(coordinator);
  const newer = [recorded, ours && stamp].find((version) => version && isNewer(version, VERSION));
  if (newer) {
    throw new RefusedError(
      `This repository was written by Squad v${newer}, which is newer than this one (v${VERSION}). Nothing was changed. Update Squad: there is no downgrade.`,
    );
  }
  // Beside our record, a coordinator with no stamp at all is the user's own work.
  const byUpstream = !ours && stamp !== undefined && (!recorded || stamp !== '0.0.0');
  const stored = bytes && parseJson(file, bytes, recordSchema);
  const files = Object.entries(stored?.files ?? {}).map(
    ([path, lines]) => [path.replace(/^\.squad\//, draft.pathOf('')), lines.join('\n')] as const,
  );
  return {
    version: byUpstream || ours ? stamp : recorded,
    byUpstream,
    record: stored && { workflows: stored.workflows, files: new Map(files) },
  };
}

export function planInstallRecord(draft: Draft, { workflows, files }: InstallRecord): void {
  const file = draft.pathOf(RECORD_KEY);
  // One string per line keeps its diffs readable. Paths say `.squad/`, so that renaming the folder changes nothing.
  const entries = Array.from(
    files,
    ([path, text]) => [path.replace(/^\.ai-team\//, '.squad/'), text.split('\n')] as const,
  );
  const record = formatJson({
    installer: INSTALLER,
    version: VERSION,
    workflows,
    files: Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b))),
  });
  const present = draft.files.read(file);
  // A formatter may have been over the file.
  if (present && formatJson(JSON.parse(plainText(present))) === record) return;
  draft.files.write(file, withNewlinesOf(present?.toString() ?? '', record));
}

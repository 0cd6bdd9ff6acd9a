import * as z from 'zod/mini';
import { parseConfig } from '../backends/config.ts';
import { formatJson, parseJson } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';

/** These say where a team is kept and what leaves the machine. They are the repository's, never the export's. */
const REPOSITORY_SETTINGS = [
  'stateBackend',
  'stateGeneration',
  'stateSlug',
  'shareLogs',
  'teamRoot',
  'linked',
  'stateLocation',
  'projectKey',
];

/** Takes over the export's settings, such as models. The hosts that are set up here stay. */
export function planImportedConfig(draft: Draft, exported: Buffer | undefined): void {
  const present = draft.config();
  const label = "The export's config.json";
  const theirs = exported ? parseJson(label, exported, z.record(z.string(), z.unknown())) : present;
  const kept = [...REPOSITORY_SETTINGS, ...('clients' in present ? ['clients'] : [])];
  const merged = formatJson({ ...theirs, ...Object.fromEntries(kept.map((key) => [key, present[key]])) });
  parseConfig(label, Buffer.from(merged));
  if (!exported) return draft.updateConfig({});
  draft.state.write('config.json', merged === formatJson(theirs) ? exported : merged);
}

import * as z from 'zod/mini';
import type { Key } from '../backends/key.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import { CorruptError } from '../errors.ts';
import { parseJson } from '../text.ts';

/** A file that two people changed in ways that disagree. Both versions were kept. */
export interface OpenConflict {
  key: string;
  /** The entries or JSON paths concerned. */
  titles: string[];
  /** The keys of whole versions that the file itself could not hold. */
  otherVersions: Key[];
  /** The keys that record the conflict. Deleting them and `otherVersions` settles it. */
  records: Key[];
}

const recordSchema = z.object({ key: z.string(), title: z.string() });

/** The conflicts that nobody has settled, one per key, sorted. */
export async function readConflicts(snapshot: Snapshot): Promise<OpenConflict[]> {
  const stored = new Set((await snapshot.files('conflicts')).map(({ key }) => key));
  const byKey = new Map<string, OpenConflict>();
  for (const record of stored) {
    if (!record.endsWith('.json')) continue;
    const { key, title } = parseRecord(record, (await snapshot.readKey(record)) ?? Buffer.alloc(0));
    const conflict = byKey.getOrInsert(key, { key, titles: [], otherVersions: [], records: [] });
    const other = record.replace(/json$/, 'other') as Key;
    if (!conflict.titles.includes(title)) conflict.titles.push(title);
    if (stored.has(other)) conflict.otherVersions.push(other);
    conflict.records.push(record);
  }
  return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
}

/** A damaged record is listed under its own key, so that it can be settled and never stops a briefing. */
function parseRecord(record: Key, bytes: Buffer): z.infer<typeof recordSchema> {
  try {
    return parseJson(record, bytes, recordSchema);
  } catch (error) {
    if (error instanceof CorruptError) return { key: record, title: 'This record cannot be read' };
    throw error;
  }
}

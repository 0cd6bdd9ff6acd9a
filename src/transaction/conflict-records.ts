import { createHash } from 'node:crypto';
import type { Key } from '../backends/key.ts';
import type { Conflict } from '../merge/merge-content.ts';
import { formatJson } from '../text.ts';

/** The files that record `conflicts`. Names and bytes follow from the conflict, so every clone writes the same. */
export function conflictRecords(key: string, conflicts: readonly Conflict[]): Map<Key, Buffer> {
  const records = new Map<Key, Buffer>();
  for (const { title, displaced } of conflicts) {
    const record = Buffer.from(formatJson({ key, title }));
    const hash = createHash('sha256')
      .update(record)
      .update(displaced ?? '');
    const name = `conflicts/${hash.digest('hex').slice(0, 16)}`;
    records.set(`${name}.json` as Key, record);
    if (displaced) records.set(`${name}.other` as Key, displaced);
  }
  return records;
}

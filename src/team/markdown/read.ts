import * as path from 'node:path';
import type { Snapshot } from '../../backends/snapshot.ts';
import { CorruptError } from '../../errors.ts';
import { plainText, refuseUtf16 } from '../../text.ts';

/** One of the team's files, for parsing; '' if it is missing. */
export async function readDocument(snapshot: Snapshot, key: string): Promise<string> {
  return (await readOptionalDocument(snapshot, key)) ?? '';
}

export async function readOptionalDocument(snapshot: Snapshot, key: string): Promise<string | undefined> {
  const bytes = await snapshot.read(key);
  refuseUtf16(`The team's ${key}`, bytes);
  if (bytes) return plainText(bytes);
  // `Team.md` works for its author on Windows or macOS, and is not found on Linux.
  const { dir, base } = path.posix.parse(key);
  const miscased = (await snapshot.list(dir)).find((name) => name !== base && name.toLowerCase() === base);
  if (miscased)
    throw new CorruptError(`The team's ${key} is saved as "${miscased}". Rename it to "${base}".`);
  return undefined;
}

import type { Snapshot } from '../../backends/snapshot.ts';
import { CorruptError } from '../../errors.ts';
import { plainText } from '../../text.ts';

/** One of the team's files, for parsing; '' if it is missing. UTF-16 is refused, since it would read as empty. */
export async function readDocument(snapshot: Snapshot, key: string): Promise<string> {
  const bytes = await snapshot.read(key);
  if (bytes && [0xfffe, 0xfeff].includes(bytes[0]! * 256 + bytes[1]!))
    throw new CorruptError(`The team's ${key} is UTF-16. Save it as UTF-8, then try again.`);
  return plainText(bytes);
}

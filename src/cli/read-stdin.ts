import { valueTooLarge } from '../backends/folder-snapshot.ts';
import { MAX_VALUE_BYTES } from '../limits.ts';
import { printError } from './output.ts';

/** Stops reading at the limit for one value. */
export async function readStdin(): Promise<Buffer> {
  if (process.stdin.isTTY) printError('Type the content, then press Ctrl+D.');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_VALUE_BYTES) throw valueTooLarge('The input');
  }
  return Buffer.concat(chunks);
}

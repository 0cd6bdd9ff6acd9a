import { createHash } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';

/** Where a blob's compressed bytes are in its pack. */
export type PackSlice = [start: number, end: number];

const BLOB_TYPE = 3;

/** Builds a git pack of whole blobs: one file and one flush, however many there are. `git unpack-objects` reads it. */
export class PackWriter {
  private readonly parts: Buffer[] = [];
  private readonly slices = new Map<string, PackSlice>();
  private size = 12;

  add(content: Buffer): PackSlice {
    const digest = createHash('sha1').update(content).digest('hex');
    const known = this.slices.get(digest);
    if (known) return known;
    const header = [(BLOB_TYPE << 4) | (content.length & 15)];
    for (let rest = content.length >>> 4; rest > 0; rest >>>= 7) {
      header[header.length - 1]! |= 128;
      header.push(rest & 127);
    }
    // Entries are few and short-lived, so speed counts for more than size.
    const compressed = deflateSync(content, { level: 0, chunkSize: content.length + 1024 });
    this.parts.push(Buffer.from(header), compressed);
    const start = this.size + header.length;
    this.size = start + compressed.length;
    this.slices.set(digest, [start, this.size]);
    return [start, this.size];
  }

  finish(): Buffer {
    const header = Buffer.from('PACK\0\0\0\x02\0\0\0\0', 'latin1');
    header.writeUInt32BE(this.slices.size, 8);
    const body = Buffer.concat([header, ...this.parts]);
    return Buffer.concat([body, createHash('sha1').update(body).digest()]);
  }
}

export function readPackedBlob(pack: Buffer, [start, end]: PackSlice): Buffer {
  return inflateSync(pack.subarray(start, end));
}

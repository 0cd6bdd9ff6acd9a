import * as fs from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { VERSION } from '../../version.ts';
import type { Segment } from './segment.ts';

/** Part of the head's checksum, so that an index made by other rules counts as damaged. Raise it when terms or entries change. */
const FORMAT = crc32(`3 ${VERSION}`);
const PREFIX_BYTES = 8;

type Head = Omit<Segment, 'block'> & { checksums: Uint32Array };

/** A segment's file was deleted or damaged after it was opened. */
export class LostSegmentError extends Error {
  readonly segment: Segment;

  constructor(segment: Segment) {
    super('A file of the search index cannot be read.');
    this.segment = segment;
  }
}

/** The head's length and checksum, the head, and then the blocks. */
export function encodeSegment({ block, ...rest }: Segment): Buffer {
  const blocks = Array.from({ length: rest.blockStart.length - 1 }, (_, number) => block(number));
  const head = serialize({
    ...rest,
    checksums: Uint32Array.from(blocks, (bytes) => crc32(bytes)),
  } satisfies Head);
  const prefix = new Uint8Array(Uint32Array.of(head.length, crc32(head, FORMAT)).buffer);
  return Buffer.concat([prefix, head, ...blocks]);
}

/** Reads only the head. Each block is read and checked when it is asked for. */
export function openSegment(file: string): Segment | undefined {
  const [length = 0, checksum] = new Uint32Array(readPart(file, 0, PREFIX_BYTES).buffer);
  if (length > fs.statSync(file).size) return undefined;
  const head = readPart(file, PREFIX_BYTES, length);
  if (crc32(head, FORMAT) !== checksum) return undefined;
  const { checksums, ...rest } = deserialize(head) as Head;
  const segment: Segment = {
    ...rest,
    block(number) {
      const [start, end] = [rest.blockStart[number]!, rest.blockStart[number + 1]!];
      try {
        const bytes = readPart(file, PREFIX_BYTES + length + start, end - start);
        if (crc32(bytes) === checksums[number]) return bytes;
      } catch {
        // Whatever the cause, the cure is to build it again.
      }
      throw new LostSegmentError(segment);
    },
  };
  return segment;
}

function readPart(file: string, position: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.readSync(descriptor, bytes, 0, length, position);
    return bytes;
  } finally {
    fs.closeSync(descriptor);
  }
}

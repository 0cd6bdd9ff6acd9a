import * as fs from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { VERSION } from '../../version.ts';
import { startOf, type BuiltSegment, type Segment } from './segment.ts';

/** Part of the head's checksum, so that an index made by other rules counts as damaged. Raise it when terms or entries change. */
const FORMAT = `4 ${VERSION}`;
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
export function encodeSegment({ block, bulk, ...rest }: BuiltSegment): Buffer {
  const checksums = new Uint32Array(rest.blockStart.length - 1).map((_, number) => crc32(block(number)));
  const head = serialize({ ...rest, checksums } satisfies Head);
  const prefix = new Uint8Array(Uint32Array.of(head.length, crc32(head, crc32(FORMAT))).buffer);
  return Buffer.concat([prefix, head, bulk]);
}

/** Reads only the head. Each block is read and checked when it is asked for. */
export function openSegment(file: string): Segment | undefined {
  const [length = 0, checksum] = new Uint32Array(readPart(file, 0, PREFIX_BYTES).buffer);
  if (length > fs.statSync(file).size) return undefined;
  const head = readPart(file, PREFIX_BYTES, length);
  if (crc32(head, crc32(FORMAT)) !== checksum) return undefined;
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

/**
 * Overwrites the documents of some files with zeros, so that text which has left memory leaves the disk too.
 * If one is wanted again, its checksum fails and the segment is built anew.
 */
export function eraseDocuments(file: string, segment: Segment, isGone: (stamp: string) => boolean): void {
  const ranges = segment.stamps.flatMap((stamp, number) =>
    isGone(stamp) ? [[startOf(segment, number), startOf(segment, number + 1)] as const] : [],
  );
  if (ranges.length === 0) return;
  const descriptor = fs.openSync(file, 'r+');
  try {
    const blocks = fs.fstatSync(descriptor).size - segment.blockStart.at(-1)!;
    const last = Buffer.alloc(1);
    for (const [start, end] of ranges) {
      fs.readSync(descriptor, last, 0, 1, blocks + end - 1);
      if (end > start && last[0] !== 0)
        fs.writeSync(descriptor, Buffer.alloc(end - start), 0, end - start, blocks + start);
    }
  } finally {
    fs.closeSync(descriptor);
  }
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

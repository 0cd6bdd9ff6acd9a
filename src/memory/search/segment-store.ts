import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import type { Workspace } from '../../backends/workspace.ts';
import { childrenOf, replaceFile } from '../../files.ts';
import { VERSION } from '../../version.ts';
import type { Segment } from './segment.ts';

/** Part of each checksum, so that an index made by other rules counts as damaged. Raise it when terms or entries change. */
const FORMAT = crc32(`2 ${VERSION}`);

/**
 * Segments on disk. They are written once under a new name and never changed, so processes need no lock.
 * It is only a cache: a segment that cannot be read is built again, and one that cannot be written is kept in memory.
 */
export class SegmentStore {
  private readonly dir: string | undefined;
  private readonly readOnly: boolean;
  private readonly names = new Map<Segment, string>();

  constructor({ git, teamPath, caller }: Workspace) {
    // Each work tree has its own files, and its index goes when it is removed. Outside git no folder is safe from commits.
    this.dir =
      git &&
      path.join(git.checkout.gitDir, 'squad', `search${teamPath && `-${encodeURIComponent(teamPath)}`}`);
    this.readOnly = caller.dryRun;
  }

  /** Every segment, with those that other processes have written since the last call. */
  load(): Segment[] {
    const known = new Set(this.names.values());
    for (const { name } of (this.dir && attempt(() => childrenOf(this.dir!))) || []) {
      if (known.has(name)) continue;
      const segment = attempt(() => decode(fs.readFileSync(path.join(this.dir!, name))));
      if (segment) this.names.set(segment, name);
      else this.write(name, (file) => fs.rmSync(file));
    }
    return [...this.names.keys()];
  }

  add(segment: Segment): void {
    const name = randomUUID();
    this.names.set(segment, name);
    this.write(name, (file) => replaceFile(file, encode(segment), { mode: 0o600 }));
  }

  remove(segment: Segment): void {
    this.write(this.names.get(segment)!, (file) => fs.rmSync(file));
    this.names.delete(segment);
  }

  private write(name: string, action: (file: string) => void): void {
    if (this.dir && !this.readOnly) attempt(() => action(path.join(this.dir!, name)));
  }
}

function encode(segment: Segment): Buffer {
  const body = serialize(segment);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(body, FORMAT));
  return Buffer.concat([body, checksum]);
}

function decode(bytes: Buffer): Segment | undefined {
  const body = bytes.subarray(0, -4);
  return crc32(body, FORMAT) === bytes.readUInt32LE(body.length) ? (deserialize(body) as Segment) : undefined;
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../../backends/workspace.ts';
import { childrenOf, replaceFile } from '../../files.ts';
import { encodeSegment, eraseDocuments, openSegment } from './segment-file.ts';
import type { BuiltSegment, Segment } from './segment.ts';

/**
 * Segments on disk. They are written once under a new name, and then only erased from, so processes need no lock.
 * It is only a cache: a segment that cannot be read is built again, and one that cannot be written is kept in memory.
 */
export class SegmentStore {
  private readonly dir: string | undefined;
  private readonly prefix: string;
  private readonly readOnly: boolean;
  private readonly names = new Map<Segment, string>();
  private readonly damaged = new Set<string>();

  /** Stores with different prefixes share the folder and pass over each other's files. */
  constructor({ git, teamPath, caller }: Workspace, prefix: string) {
    this.dir = git && indexFolder(git.checkout.gitDir, teamPath);
    this.prefix = prefix;
    this.readOnly = caller.dryRun;
  }

  /** Every segment, with those that other processes have written since the last call. */
  load(): Segment[] {
    const known = new Set([...this.names.values(), ...this.damaged]);
    for (const { name } of (this.dir && attempt(() => childrenOf(this.dir!))) || []) {
      if (known.has(name) || !name.startsWith(this.prefix)) continue;
      const segment = attempt(() => openSegment(path.join(this.dir!, name)));
      if (segment) this.names.set(segment, name);
      else this.write(name, (file) => fs.rmSync(file));
    }
    return [...this.names.keys()];
  }

  add(segment: BuiltSegment): void {
    const name = this.prefix + randomUUID();
    this.names.set(segment, name);
    this.write(name, (file) => replaceFile(file, encodeSegment(segment), { mode: 0o600 }));
  }

  erase(segment: Segment, isGone: (stamp: string) => boolean): void {
    this.write(this.names.get(segment)!, (file) => eraseDocuments(file, segment, isGone));
  }

  remove(segment: Segment): void {
    const name = this.names.get(segment);
    if (name) this.write(name, (file) => fs.rmSync(file));
    this.names.delete(segment);
  }

  /** Like `remove`, and the file is not loaded again even if it cannot be deleted. */
  discard(segment: Segment): void {
    const name = this.names.get(segment);
    if (name) this.damaged.add(name);
    this.remove(segment);
  }

  private write(name: string, action: (file: string) => void): void {
    if (this.dir && !this.readOnly) attempt(() => action(path.join(this.dir!, name)));
  }
}

/** Each work tree has its own files, and its index goes when it is removed. Outside git no folder is safe from commits. */
export function indexFolder(gitDir: string, teamPath: string): string {
  return path.join(gitDir, 'squad', `search${teamPath && `-${encodeURIComponent(teamPath)}`}`);
}

export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

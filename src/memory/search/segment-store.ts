import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../../backends/workspace.ts';
import { childrenOf, replaceFile } from '../../files.ts';
import { encodeSegment, openSegment } from './segment-file.ts';
import type { Segment } from './segment.ts';

/**
 * Segments on disk. They are written once under a new name and never changed, so processes need no lock.
 * It is only a cache: a segment that cannot be read is built again, and one that cannot be written is kept in memory.
 */
export class SegmentStore {
  private readonly dir: string | undefined;
  private readonly readOnly: boolean;
  private readonly names = new Map<Segment, string>();
  private readonly damaged = new Set<string>();

  constructor({ git, teamPath, caller }: Workspace) {
    // Each work tree has its own files, and its index goes when it is removed. Outside git no folder is safe from commits.
    this.dir =
      git &&
      path.join(git.checkout.gitDir, 'squad', `search${teamPath && `-${encodeURIComponent(teamPath)}`}`);
    this.readOnly = caller.dryRun;
  }

  /** Every segment, with those that other processes have written since the last call. */
  load(): Segment[] {
    const known = new Set([...this.names.values(), ...this.damaged]);
    for (const { name } of (this.dir && attempt(() => childrenOf(this.dir!))) || []) {
      if (known.has(name)) continue;
      const segment = attempt(() => openSegment(path.join(this.dir!, name)));
      if (segment) this.names.set(segment, name);
      else this.write(name, (file) => fs.rmSync(file));
    }
    return [...this.names.keys()];
  }

  add(segment: Segment): void {
    const name = randomUUID();
    this.names.set(segment, name);
    this.write(name, (file) => replaceFile(file, encodeSegment(segment), { mode: 0o600 }));
  }

  remove(segment: Segment): void {
    const name = this.names.get(segment);
    if (name) this.write(name, (file) => fs.rmSync(file));
    this.names.delete(segment);
  }

  /** Like `remove`, and the file is not loaded again even if it cannot be deleted. */
  discard(segment: Segment): void {
    this.damaged.add(this.names.get(segment)!);
    this.remove(segment);
  }

  private write(name: string, action: (file: string) => void): void {
    if (this.dir && !this.readOnly) attempt(() => action(path.join(this.dir!, name)));
  }
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

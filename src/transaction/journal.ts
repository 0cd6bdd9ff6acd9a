import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../backends/workspace.ts';
import { relativePath, stageFile, statOf, unlessMissing } from '../files.ts';
import { randomHex } from '../random-hex.ts';
import { formatJournalFile, readJournalEntry, readJournalPlan, type JournalEntry } from './journal-file.ts';
import { touchesOnlyMemory, type Plan } from './plan.ts';

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;
/** Frequent memory writes have a budget of their own, so they never push an upgrade out. */
const BUDGETS = { memory: { entries: 50, bytes: 4 << 20 }, command: { entries: 50, bytes: 256 << 20 } };

export interface PendingPlan {
  entry: JournalEntry;
  plan: Plan;
}

/**
 * Plans with their contents before and after. Those can hold tokens and ignored files, so they are in files
 * that no ref reaches and no push sends. A plan is the pending file until it has been applied.
 */
export class Journal {
  private readonly dir: string;
  private readonly pendingFile: string;

  constructor({ controlDir, pendingFile }: Workspace) {
    this.dir = path.join(controlDir, 'journal');
    this.pendingFile = pendingFile;
  }

  rootOf(entry: JournalEntry): string {
    return path.resolve(this.dir, entry.root);
  }

  /** Once this returns the plan is on disk, and the next command would finish it. */
  begin(plan: Plan, about: Pick<JournalEntry, 'command' | 'root' | 'undoable' | 'undoes'>): PendingPlan {
    const entry = {
      ...about,
      id: randomHex(8),
      time: new Date().toISOString(),
      message: plan.message,
      root: relativePath(this.dir, about.root),
    };
    const options = { mode: 0o600, flush: true };
    fs.renameSync(stageFile(this.file(entry.id), formatJournalFile(entry, plan), options), this.pendingFile);
    return { entry, plan };
  }

  pending(): PendingPlan {
    return { entry: readJournalEntry(this.pendingFile), plan: readJournalPlan(this.pendingFile) };
  }

  /** One rename ends the pending plan and offers it to `squad undo`. */
  finish({ entry, plan }: PendingPlan): void {
    if (!entry.undoable) return this.abandon();
    // Names sort by age even if the clock goes back.
    const order = Math.max(Date.now(), Number.parseInt(this.names()[0] ?? '0') + 1);
    const kind = touchesOnlyMemory(plan) ? 'memory' : 'command';
    fs.renameSync(this.pendingFile, this.file(`${order}-${entry.id}-${kind}`));
  }

  abandon(): void {
    fs.unlinkSync(this.pendingFile);
  }

  /** Of the finished plans, newest first. */
  names(): string[] {
    const files = unlessMissing(() => fs.readdirSync(this.dir)) ?? [];
    return files
      .filter((file) => /^\d[\w-]+$/.test(file))
      .sort()
      .reverse();
  }

  entry(name: string): JournalEntry {
    return readJournalEntry(this.file(name));
  }

  plan(name: string): Plan {
    return readJournalPlan(this.file(name));
  }

  /** Drops old entries, and what a crash left half written. The newest of each kind stays for its 30 days. */
  expire(): void {
    const kept = new Set<string>();
    const names = this.names();
    for (const [kind, budget] of Object.entries(BUDGETS)) {
      let bytes = 0;
      for (const [index, name] of names.filter((other) => other.endsWith(kind)).entries()) {
        bytes += statOf(this.file(name))?.size ?? 0;
        const fits = index === 0 || (index < budget.entries && bytes <= budget.bytes);
        if (fits && Date.now() - Number.parseInt(name) < KEEP_MS) kept.add(name);
      }
    }
    for (const name of fs.readdirSync(this.dir)) if (!kept.has(name)) fs.unlinkSync(this.file(name));
  }

  private file(name: string): string {
    return this.dir + path.sep + name;
  }
}

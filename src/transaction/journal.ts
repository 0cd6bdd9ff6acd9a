import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { RefusedError } from '../errors.ts';
import { relativePath, replaceFile, statOf, unlessMissing } from '../files.ts';
import { PackWriter, readPackedBlob, type PackSlice } from '../git/pack.ts';
import { touchesOnlyMemory, type Edit, type Plan } from './plan.ts';

const JOURNAL_FORMAT = 1;
const KEEP_MS = 30 * 24 * 60 * 60 * 1000;
/** Frequent memory writes have a budget of their own, so they never push an upgrade out. */
const BUDGETS = { memory: { entries: 50, bytes: 4 << 20 }, command: { entries: 50, bytes: 256 << 20 } };

export interface JournalEntry {
  id: string;
  time: string;
  command: string;
  message: string;
  /** The folder that holds the team, relative to the journal, so that a copied clone never touches the original. */
  root: string;
  /** False where the entry exists only so that a crash can be recovered. */
  undoable: boolean;
  /** The id of the entry that this one took back. */
  undoes?: string;
}

type Stored = { slice: PackSlice; length?: number };

/**
 * Applied plans with their contents before and after. Those can hold tokens and ignored files, so they are
 * in packs of their own that no ref reaches and no push sends.
 */
export class Journal {
  private readonly dir: string;

  constructor(controlDir: string) {
    this.dir = path.join(controlDir, 'journal');
  }

  rootOf(entry: JournalEntry): string {
    return path.resolve(this.dir, entry.root);
  }

  /** Flushed to disk when this returns. Gives the entry's name. */
  record(plan: Plan, about: Pick<JournalEntry, 'command' | 'root' | 'undoable' | 'undoes'>): string {
    const id = randomBytes(4).toString('hex');
    // Names sort by age even if the clock goes back.
    const order = Math.max(Date.now(), Number.parseInt(this.names()[0] ?? '0') + 1);
    const name = `${order}-${id}-${touchesOnlyMemory(plan) ? 'memory' : 'command'}`;
    const entry = {
      ...about,
      id,
      time: new Date().toISOString(),
      message: plan.message,
      root: relativePath(this.dir, about.root),
    };
    const pack = new PackWriter();
    const stored = mapContents<Buffer, Stored>(plan, ({ before, after }) => {
      const slice = after && pack.add(after);
      const wasAppended = before && slice && before.equals(after.subarray(0, before.length));
      return {
        before: wasAppended ? { slice, length: before.length } : before && { slice: pack.add(before) },
        after: slice && { slice },
      };
    });
    const options = { mode: 0o600, flush: true };
    replaceFile(this.file(name, 'pack'), pack.finish(), options);
    replaceFile(
      this.file(name, 'json'),
      JSON.stringify({ format: JOURNAL_FORMAT, entry, plan: stored }),
      options,
    );
    return name;
  }

  /** Newest first. */
  names(): string[] {
    const files = unlessMissing(() => fs.readdirSync(this.dir)) ?? [];
    return files
      .flatMap((file) => /^(\d.*)\.json$/.exec(file)?.[1] ?? [])
      .sort()
      .reverse();
  }

  entry(name: string): JournalEntry {
    return this.load(name).entry;
  }

  plan(name: string): Plan {
    const pack = fs.readFileSync(this.file(name, 'pack'));
    const content = (stored: Stored | undefined): Buffer | undefined =>
      stored && readPackedBlob(pack, stored.slice).subarray(0, stored.length);
    return mapContents<Stored, Buffer>(this.load(name).plan, ({ before, after }) => ({
      before: content(before),
      after: content(after),
    }));
  }

  discard(name: string): void {
    for (const kind of ['json', 'pack'] as const) fs.rmSync(this.file(name, kind), { force: true });
  }

  /** Drops old entries, and what a crash left half written. The newest of each kind stays for its 30 days. */
  expire(): void {
    const kept = new Set<string>();
    for (const [kind, budget] of Object.entries(BUDGETS)) {
      let bytes = 0;
      for (const [index, name] of this.names()
        .filter((other) => other.endsWith(kind))
        .entries()) {
        bytes += statOf(this.file(name, 'pack'))?.size ?? 0;
        const fits = index === 0 || (index < budget.entries && bytes <= budget.bytes);
        if (fits && Date.now() - Number.parseInt(name) < KEEP_MS) kept.add(name);
      }
    }
    for (const file of fs.readdirSync(this.dir).sort()) {
      if (!kept.has(path.parse(file).name)) fs.rmSync(path.join(this.dir, file), { force: true });
    }
  }

  private load(name: string): { entry: JournalEntry; plan: Plan } {
    const stored = JSON.parse(fs.readFileSync(this.file(name, 'json'), 'utf8'));
    if (stored.format > JOURNAL_FORMAT)
      throw new RefusedError("A newer Squad wrote this clone's journal. Install that release.");
    return stored;
  }

  private file(name: string, kind: 'json' | 'pack'): string {
    return path.join(this.dir, `${name}.${kind}`);
  }
}

/** The same plan with each content in another form. A stored plan has slices where `Plan` says bytes. */
function mapContents<From, To>(plan: Plan, convert: (edit: Edit<From>) => Edit<To>): Plan {
  const each = <T extends Edit>(edits: T[]): T[] =>
    edits.map((edit) => ({ ...edit, ...convert(edit as unknown as Edit<From>) }));
  const { commit } = plan;
  return {
    ...plan,
    state: each(plan.state),
    files: each(plan.files),
    commit: commit && { ...commit, head: each(commit.head), index: each(commit.index) },
  };
}

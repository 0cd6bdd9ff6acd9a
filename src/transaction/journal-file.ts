// A journal file is the length of a JSON header, that header, and the contents that its plan points into.
import * as fs from 'node:fs';
import { CorruptError, RefusedError } from '../errors.ts';
import type { Edit, Plan } from './plan.ts';

const JOURNAL_FORMAT = 1;
const LENGTH_BYTES = 4;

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

type Slice = [start: number, end: number];

export function formatJournalFile(entry: JournalEntry, plan: Plan): Buffer {
  const contents = new Contents();
  const stored = mapContents<Buffer, Slice>(plan, ({ before, after }) => {
    const slice = after && contents.add(after);
    const wasAppended = before && slice && before.equals(after.subarray(0, before.length));
    return {
      before: wasAppended ? [slice[0], slice[0] + before.length] : before && contents.add(before),
      after: slice,
    };
  });
  const header = Buffer.from(JSON.stringify({ format: JOURNAL_FORMAT, entry, plan: stored }));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(header.length);
  return Buffer.concat([length, header, ...contents.parts]);
}

export function readJournalEntry(file: string): JournalEntry {
  return readHeader(file).entry;
}

export function readJournalPlan(file: string): Plan {
  const { plan, end } = readHeader(file);
  const contents = fs.readFileSync(file).subarray(end);
  const content = ([start, stop]: Slice): Buffer => {
    if (stop > contents.length) throw cutShort(file);
    return contents.subarray(start, stop);
  };
  return mapContents<Slice, Buffer>(plan, ({ before, after }) => ({
    before: before && content(before),
    after: after && content(after),
  }));
}

function readHeader(file: string): { entry: JournalEntry; plan: Plan; end: number } {
  const descriptor = fs.openSync(file, 'r');
  const next = (length: number): Buffer => {
    const bytes = Buffer.alloc(length);
    if (fs.readSync(descriptor, bytes) < length) throw cutShort(file);
    return bytes;
  };
  try {
    const header = next(next(LENGTH_BYTES).readUInt32BE());
    const { format, entry, plan } = JSON.parse(header.toString());
    if (format > JOURNAL_FORMAT)
      throw new RefusedError("A newer Squad wrote this clone's journal. Install that release.");
    return { entry, plan, end: LENGTH_BYTES + header.length };
  } finally {
    fs.closeSync(descriptor);
  }
}

function cutShort(file: string): CorruptError {
  return new CorruptError(`The journal file ${file} is cut short. Delete it, then run "squad doctor".`);
}

/** A move holds each file four times, so equal contents share a slice. */
class Contents {
  readonly parts: Buffer[] = [];
  private readonly lookalikes = new Map<string, { content: Buffer; slice: Slice }>();
  private size = 0;

  add(content: Buffer): Slice {
    const look = `${content.length} ${content.toString('latin1', 0, 64)}`;
    const known = this.lookalikes.get(look);
    if (known?.content.equals(content)) return known.slice;
    const slice: Slice = [this.size, (this.size += content.length)];
    this.parts.push(content);
    this.lookalikes.set(look, { content, slice });
    return slice;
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

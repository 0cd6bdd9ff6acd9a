import type { Document } from './documents.ts';
import { COLUMNS, documentOf, label, postingsOf, type Segment } from './segment.ts';
import type { Source } from './sources.ts';

/** Where the documents of one source are. */
export interface Placement {
  segment: Segment;
  file: number;
}

export interface Found extends Document {
  source: Source;
}

/**
 * The current documents of several segments, numbered in the order of their sources.
 * Nothing about the segments shows through, so a result is the same with any cache or none.
 */
export class MemoryIndex {
  readonly sources: readonly Source[];
  readonly size: number;
  /** The documents of source `s` are those from `firstDocument[s]` up to `firstDocument[s + 1]`. */
  readonly firstDocument: Uint32Array;
  private readonly placements: Placement[];
  private readonly sourceNumbers: Uint32Array;
  private readonly facts: Uint32Array;
  /** For each segment, our number for each of its documents, or -1 if that one is out of date. */
  private readonly numbers = new Map<Segment, Int32Array>();

  constructor(sources: Source[], placements: Placement[]) {
    this.sources = sources;
    this.placements = placements;
    this.firstDocument = new Uint32Array(sources.length + 1);
    placements.forEach(({ segment: { firstDocument }, file }, source) => {
      this.firstDocument[source + 1] =
        this.firstDocument[source]! + firstDocument[file + 1]! - firstDocument[file]!;
    });
    this.size = this.firstDocument[sources.length]!;
    this.sourceNumbers = new Uint32Array(this.size);
    this.facts = new Uint32Array(this.size * COLUMNS);
    placements.forEach(({ segment, file }, source) => {
      const numbers = this.numbers.getOrInsertComputed(segment, () =>
        new Int32Array(segment.facts.length / COLUMNS).fill(-1),
      );
      let number = this.firstDocument[source]!;
      for (
        let local = segment.firstDocument[file]!;
        local < segment.firstDocument[file + 1]!;
        local++, number++
      ) {
        numbers[local] = number;
        this.sourceNumbers[number] = source;
        for (let column = 0; column < COLUMNS; column++)
          this.facts[number * COLUMNS + column] = segment.facts[local * COLUMNS + column]!;
      }
    });
  }

  sourceOf(number: number): Source {
    return this.sources[this.sourceNumbers[number]!]!;
  }

  fact(number: number, column: number): number {
    return this.facts[number * COLUMNS + column]!;
  }

  /** The postings of a term, with our document numbers. */
  postings(term: string): number[] {
    const found: number[] = [];
    for (const [segment, numbers] of this.numbers) {
      const postings = postingsOf(segment, term);
      for (let at = 0; at < postings.length; at++) {
        const number = numbers[postings[at]! >>> 8]!;
        if (number >= 0) found.push(number * 256 + (postings[at]! & 255));
      }
    }
    return found;
  }

  /** The documents that have a term, in order. */
  having(term: string): number[] {
    return this.postings(term)
      .map((posting) => posting >>> 8)
      .sort((a, b) => a - b);
  }

  /** The documents of the sources that pass `test`, in order. */
  within(test: (source: Source) => boolean): number[] {
    const found: number[] = [];
    this.sources.forEach((source, index) => {
      if (!test(source)) return;
      for (let number = this.firstDocument[index]!; number < this.firstDocument[index + 1]!; number++)
        found.push(number);
    });
    return found;
  }

  read(number: number): Found {
    const found = { ...this.document(number), source: this.sourceOf(number) };
    found.superseded ||= this.having(label.supersedes(found.id)).some(
      (other) =>
        this.sourceOf(other).distance <= found.source.distance &&
        this.document(other).supersedes.some((prefix) => found.id.startsWith(prefix)),
    );
    return found;
  }

  /** The documents whose id starts with `prefix`. Copies of an entry share their id. */
  withId(prefix: string): Found[] {
    return this.having(label.id(prefix))
      .map((number) => this.read(number))
      .filter(({ id }) => id.startsWith(prefix));
  }

  /** Whether a nearer team has decided the same matter. Titles such as "User directive" name no matter. */
  isOverridden({ title, source }: Found): boolean {
    const topic = label.topic(title);
    if (source.distance === 0 || /^ topic (?:user-directive)?$/.test(topic)) return false;
    return this.having(topic).some((number) => {
      const { distance, kind } = this.sourceOf(number);
      return distance < source.distance && (kind === source.kind || kind === 'decision' || kind === 'rule');
    });
  }

  private document(number: number): Document {
    const source = this.sourceNumbers[number]!;
    const { segment, file } = this.placements[source]!;
    return documentOf(segment, segment.firstDocument[file]! + number - this.firstDocument[source]!);
  }
}

import { plainText, slugify } from '../../text.ts';
import { shortId } from '../memory-entries.ts';
import { documentsOf, type Document } from './documents.ts';
import type { Source } from './sources.ts';
import { hashTerm, termsOfWord, wordsOf } from './terms.ts';

/** The index of some files, as they were. It is flat arrays, so that loading it parses next to nothing. */
export interface Segment {
  stamps: string[];
  /** The documents of file `f` are those from `firstDocument[f]` up to `firstDocument[f + 1]`. */
  firstDocument: Uint32Array;
  /** `COLUMNS` numbers for each document. */
  facts: Uint32Array;
  /** Sorted hashes. */
  terms: Float64Array;
  /** Where each block starts, and where the last one ends. */
  blockStart: Uint32Array;
  /**
   * The bulk, of which a query reads a few pieces. First a block of postings for each term: a document's number times
   * 256, plus `IN_TITLE`, plus how often it has the term. Then each document as JSON, so that no result needs its file.
   */
  block(number: number): Uint8Array;
}

/** A segment that is still in memory, with all its blocks in one piece. */
export interface BuiltSegment extends Segment {
  bulk: Uint8Array;
}

export const [WORDS, TITLE_WORDS, CHARACTERS, DAY, COLUMNS] = [0, 1, 2, 3, 4];
export const IN_TITLE = 128;

/** Terms that no text can produce, by which documents are looked up. */
export const label = {
  pinned: ' pinned',
  id: (id: string): string => ` id ${shortId(id)}`,
  supersedes: (id: string): string => ` supersedes ${shortId(id)}`,
  author: (word: string): string => ` by ${word}`,
  /** Without its date and prefix, so that a local decision is known to restate an inherited one. */
  topic: (title: string): string =>
    ` topic ${slugify(title.replace(/^(?:\d{4}-\d\d-\d\d\S*|decision:) /i, ''))}`,
};

export function dayNumber(day: string): number {
  return Number(day.replaceAll('-', ''));
}

function labelsOf({ id, title, author, pinned, supersedes }: Document): string[] {
  return [
    label.id(id),
    label.topic(title),
    ...supersedes.map(label.supersedes),
    ...(author ? slugify(author).split('-').map(label.author) : []),
    ...(pinned ? [label.pinned] : []),
  ];
}

/** A file that is indexed again after a write has nearly the same words, so their terms are kept between builds. */
const knownWords = new Map<string, number[]>();
const MAX_KNOWN_WORDS = 100_000;

function hashesOfWord(word: string): number[] {
  let hashes = knownWords.get(word);
  if (hashes) return hashes;
  if (knownWords.size === MAX_KNOWN_WORDS) knownWords.clear();
  knownWords.set(word, (hashes = termsOfWord(word).map(hashTerm)));
  return hashes;
}

class PostingLists {
  readonly byHash = new Map<number, number[]>();
  private readonly byWord = new Map<string, number[][]>();

  addTerm(document: number, term: string): void {
    this.count(this.listOf(hashTerm(term)), document, 0);
  }

  /** Gives the number of words. */
  addText(document: number, text: string, flag: number): number {
    let words = 0;
    for (const word of wordsOf(text)) {
      let lists = this.byWord.get(word);
      if (!lists) this.byWord.set(word, (lists = hashesOfWord(word).map((hash) => this.listOf(hash))));
      for (const list of lists) this.count(list, document, flag);
      words += Math.max(lists.length >> 1, 1);
    }
    return words;
  }

  private count(list: number[], document: number, flag: number): void {
    const end = list.length - 1;
    if (end < 0 || list[end]! >>> 8 !== document) list.push(document * 256 + flag + 1);
    else if ((list[end]! & (IN_TITLE - 1)) < IN_TITLE - 1) list[end]!++;
  }

  private listOf(hash: number): number[] {
    let list = this.byHash.get(hash);
    if (!list) this.byHash.set(hash, (list = []));
    return list;
  }
}

export async function buildSegment(sources: Source[]): Promise<BuiltSegment> {
  const contents = await Promise.all(sources.map(({ holder, storedKey }) => holder.readKey(storedKey)));
  const lists = new PostingLists();
  const [firstDocument, facts, records] = [[0], [] as number[], [] as Buffer[]];
  sources.forEach((source, file) => {
    for (const document of documentsOf(source, plainText(contents[file]).replaceAll('\0', ''))) {
      const number = records.length;
      const titleWords = lists.addText(number, document.title, IN_TITLE);
      facts.push(
        lists.addText(number, document.text, 0),
        titleWords,
        document.text.length,
        dayNumber(document.orderDate),
      );
      for (const term of labelsOf(document)) lists.addTerm(number, term);
      records.push(Buffer.from(JSON.stringify(document)));
    }
    firstDocument.push(records.length);
  });

  const terms = Float64Array.from(lists.byHash.keys()).sort();
  const sorted = Array.from(terms, (hash) => lists.byHash.get(hash)!);
  const blockStart = new Uint32Array(sorted.length + records.length + 1);
  [...sorted.map((list) => list.length * 4), ...records.map(({ length }) => length)].forEach(
    (length, number) => (blockStart[number + 1] = blockStart[number]! + length),
  );
  const bulk = new Uint8Array(blockStart.at(-1)!);
  const postings = new Uint32Array(bulk.buffer, 0, blockStart[sorted.length]! / 4);
  sorted.forEach((list, term) => postings.set(list, blockStart[term]! / 4));
  records.forEach((record, number) => bulk.set(record, blockStart[sorted.length + number]));
  return {
    stamps: sources.map(({ stamp }) => stamp),
    firstDocument: Uint32Array.from(firstDocument),
    facts: Uint32Array.from(facts),
    terms,
    blockStart,
    bulk,
    block: (number) => bulk.subarray(blockStart[number], blockStart[number + 1]),
  };
}

export function postingsOf({ terms, block }: Segment, term: string): Uint32Array {
  const hash = hashTerm(term);
  let [low, high] = [0, terms.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (terms[middle]! < hash) low = middle + 1;
    else high = middle;
  }
  if (terms[low] !== hash) return new Uint32Array();
  const { buffer, byteOffset, length } = block(low);
  return new Uint32Array(buffer, byteOffset, length / 4);
}

export function documentOf({ terms, block }: Segment, number: number): Document {
  return JSON.parse(plainText(block(terms.length + number))) as Document;
}

/** Where the documents of a file start among the blocks. */
export function startOf({ firstDocument, terms, blockStart }: Segment, file: number): number {
  return blockStart[terms.length + firstDocument[file]!]!;
}

/** The bytes that the documents of some files take; by default, of all. */
export function sizeOf(segment: Segment, from = 0, to = segment.stamps.length): number {
  return startOf(segment, to) - startOf(segment, from);
}

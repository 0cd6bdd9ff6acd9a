import type { MemoryKind } from '../memory-kinds.ts';
import type { MemoryIndex } from './memory-index.ts';
import { DAY, IN_TITLE, TITLE_WORDS, WORDS } from './segment.ts';

// BM25's usual constants.
const [SATURATION, LENGTH_WEIGHT] = [1.2, 0.75];
const TITLE_WEIGHT = 1.2;
const TYPICAL_TITLE_WORDS = 10;
const INHERITED_WEIGHT = 0.9;

/** Logs and histories retell decisions, so on equal terms the decision itself comes first. */
const KIND_WEIGHTS: Record<MemoryKind, number> = {
  decision: 1,
  rule: 1,
  skill: 0.9,
  knowledge: 0.9,
  history: 0.75,
  log: 0.65,
  transcript: 0.6,
};

/** Each document's score for the terms: BM25, with more for a term in the title. Zero means no term matches. */
export function scoreDocuments(index: MemoryIndex, terms: string[]): Float64Array {
  const scores = new Float64Array(index.size);
  let words = 0;
  for (let number = 0; number < index.size; number++) words += index.fact(number, WORDS);
  const averageWords = words / index.size;
  for (const term of terms) {
    const postings = index.postings(term);
    const rarity = Math.log(1 + (index.size - postings.length + 0.5) / (postings.length + 0.5));
    for (const posting of postings) {
      const number = posting >>> 8;
      const count = posting & (IN_TITLE - 1);
      const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * index.fact(number, WORDS)) / averageWords;
      const inTitle =
        posting & IN_TITLE
          ? (2 * TITLE_WEIGHT) / (1 + index.fact(number, TITLE_WORDS) / TYPICAL_TITLE_WORDS)
          : 0;
      scores[number]! += rarity * ((count * (SATURATION + 1)) / (count + SATURATION * length) + inTitle);
    }
  }
  for (let number = 0; number < index.size; number++) {
    if (scores[number] === 0) continue;
    const { kind, distance } = index.sourceOf(number);
    scores[number]! *= KIND_WEIGHTS[kind] * (distance ? INHERITED_WEIGHT : 1);
  }
  return scores;
}

/** The documents that match at all, best first. Most match only a common word, and are sorted only if they are reached. */
export function* bestFirst(scores: Float64Array, wanted: (number: number) => unknown): Iterable<number> {
  const rank = (number: number): number => Math.ceil(scores[number]! * 4096);
  let ceiling = Math.ceil(scores.reduce((best, score) => Math.max(best, score), 0) * 4096);
  while (ceiling > 0) {
    const floor = Math.floor(ceiling / 2);
    const band: number[] = [];
    for (let number = 0; number < scores.length; number++) {
      const points = scores[number]! * 4096;
      if (points > floor && points <= ceiling && wanted(number)) band.push(number);
    }
    yield* descending(band, rank);
    ceiling = floor;
  }
}

/** Files grow at the end, so within a day the later entry is the newer. */
export function newestFirst(index: MemoryIndex, numbers: number[]): number[] {
  return descending(numbers, (number) => {
    const { key, distance } = index.sourceOf(number);
    const day = index.fact(number, DAY);
    // What has not been archived is newer than what has, even without a date; the inbox is newest of all.
    const tier = distance || key.includes('archive') ? 0 : key.startsWith('decisions/inbox/') ? 2 : 1;
    return tier * 1e8 + day;
  });
}

const NUMBER_RANGE = 2 ** 24;

/** Sorts by a whole-number rank. Packing both into one double lets the engine's own numeric sort do the work. */
function descending(numbers: number[], rank: (number: number) => number): number[] {
  const packed = new Float64Array(numbers.length);
  numbers.forEach((number, at) => (packed[at] = rank(number) * NUMBER_RANGE + number));
  packed.sort().reverse();
  return numbers.map((_, at) => packed[at]! % NUMBER_RANGE);
}

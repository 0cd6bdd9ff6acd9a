/** For each item of a later version, the index of the same item in the earlier one, or `NEW`. */
export type Origins = Int32Array;
export const NEW = -1;

type Range = [beforeStart: number, beforeEnd: number, afterStart: number, afterEnd: number];

/** Each round is linear, so a cap on rounds bounds the time on any input. */
const MAX_ROUNDS = 16;

/** Pairs equal items without crossing, as a patience diff does. */
export function align(before: string[], after: string[]): Origins {
  const origins = new Int32Array(after.length).fill(NEW);
  let ranges: Range[] = [[0, before.length, 0, after.length]];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    ranges = ranges.flatMap((range) => alignRange(before, after, range, origins));
  }
  return origins;
}

/** Fills in what is certain, and returns the ranges left between. */
function alignRange(before: string[], after: string[], range: Range, origins: Origins): Range[] {
  let [from, to, start, end] = range;
  while (from < to && start < end && before[from] === after[start]) origins[start++] = from++;
  while (from < to && start < end && before[to - 1] === after[end - 1]) origins[--end] = --to;
  if (from === to || start === end) return [];

  const pairs = anchorPairs(before.slice(from, to), after.slice(start, end));
  const rest: Range[] = [];
  let [nextFrom, nextStart] = [from, start];
  for (const index of longestRising(pairs)) {
    const [origin, position] = [from + pairs[index]!, start + index];
    origins[position] = origin;
    if (nextFrom < origin && nextStart < position) rest.push([nextFrom, origin, nextStart, position]);
    [nextFrom, nextStart] = [origin + 1, position + 1];
  }
  if (nextStart > start) rest.push([nextFrom, to, nextStart, end]);
  return rest;
}

/** Items that occur once on each side; failing those, the nth copy with the nth copy. */
function anchorPairs(before: string[], after: string[]): Origins {
  const unique = uniquePairs(before, after);
  if (unique.some((origin) => origin !== NEW)) return unique;
  const places = placesOf(before);
  return Int32Array.from(after, (item) => places.get(item)?.pop() ?? NEW);
}

export function uniquePairs(before: string[], after: string[]): Origins {
  const [inBefore, inAfter] = [onlyPlaces(before), onlyPlaces(after)];
  return Int32Array.from(after, (item) => (inAfter.get(item) === NEW ? NEW : (inBefore.get(item) ?? NEW)));
}

function onlyPlaces(items: string[]): Map<string, number> {
  const places = new Map<string, number>();
  items.forEach((item, index) => places.set(item, places.has(item) ? NEW : index));
  return places;
}

/** Where each key occurs, last first, so that `pop` hands the places out in order. */
export function placesOf(keys: (string | undefined)[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (let index = keys.length - 1; index >= 0; index--) {
    const key = keys[index];
    if (key === undefined) continue;
    const known = places.get(key);
    if (known) known.push(index);
    else places.set(key, [index]);
  }
  return places;
}

/** Pairs up leftovers with equal keys, wherever they stand. An `undefined` key pairs with nothing. */
export function pairLeftovers<T>(
  before: T[],
  after: T[],
  origins: Origins,
  keyOf: (item: T) => string | undefined,
): void {
  if (!origins.includes(NEW)) return;
  const taken = new Set(origins);
  const places = placesOf(before.map((item, index) => (taken.has(index) ? undefined : keyOf(item))));
  after.forEach((item, index) => {
    const key = origins[index] === NEW ? keyOf(item) : undefined;
    if (key !== undefined) origins[index] = places.get(key)?.pop() ?? NEW;
  });
}

/** The positions of the most items that kept their order. All other paired items have moved. */
function longestRising(origins: Origins): number[] {
  const tails: number[] = [];
  const previous = new Int32Array(origins.length);
  origins.forEach((origin, index) => {
    if (origin === NEW) return;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (origins[tails[middle]!]! < origin) low = middle + 1;
      else high = middle;
    }
    previous[index] = tails[low - 1] ?? NEW;
    tails[low] = index;
  });
  const rising: number[] = [];
  for (let index = tails.at(-1) ?? NEW; index !== NEW; index = previous[index]!) rising.push(index);
  return rising.reverse();
}

/** A stretch where `before[from..to)` gave way to `after[start..end)`. */
export interface Hunk {
  from: number;
  to: number;
  start: number;
  end: number;
}

export function hunksOf(origins: Origins, beforeLength: number): Hunk[] {
  const hunks: Hunk[] = [];
  let [from, start] = [0, 0];
  for (const end of [...longestRising(origins), origins.length]) {
    const to = origins[end] ?? beforeLength;
    if (from < to || start < end) hunks.push({ from, to, start, end });
    [from, start] = [to + 1, end + 1];
  }
  return hunks;
}

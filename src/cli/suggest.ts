import { distance } from 'fastest-levenshtein';

/** A sentence, with a leading space, naming the nearest of `known`; empty if none is near. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const nearest = known.toSorted((a, b) => distance(typed, a) - distance(typed, b))[0];
  return nearest && distance(typed, nearest) <= Math.max(2, typed.length / 3)
    ? ` Did you mean "${nearest}"?`
    : '';
}

import { distance } from 'fastest-levenshtein';

/** A sentence, with a leading space, naming the nearest of `known`; empty if none is near. */
export function didYouMean(typed: string, known: readonly string[]): string {
  // Swapped letters count as two edits, so a tie goes to the name of the same length.
  const score = (name: string): number => distance(typed, name) + (name.length === typed.length ? 0 : 0.5);
  const nearest = known.toSorted((a, b) => score(a) - score(b))[0];
  return nearest && distance(typed, nearest) <= Math.max(2, typed.length / 3)
    ? ` Did you mean "${nearest}"?`
    : '';
}

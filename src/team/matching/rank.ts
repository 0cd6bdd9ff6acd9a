import { termsOf } from './terms.ts';

export interface Described {
  /** What it is about. */
  subject: string;
  /** Weaker signs: examples, or a description. */
  details: string;
  /** Candidates with the same owner do not make each other's words less telling. */
  owner: string;
}

export interface Ranked<T> {
  item: T;
  score: number;
  /** Whether a word of the subject matched, and not only details. */
  strong: boolean;
}

const SUBJECT_WEIGHT = 3;

/** Gives a function that lists the items that share words with a text, best first. A word that many have counts less. */
export function ranker<T>(
  items: readonly T[],
  describe: (item: T) => Described,
): (text: string) => Ranked<T>[] {
  const ownersByTerm = new Map<string, Set<string>>();
  const indexed = items.map((item) => {
    const { subject, details, owner } = describe(item);
    const entry = { item, subject: termsOf(subject), details: termsOf(details) };
    for (const term of [...entry.subject, ...entry.details])
      ownersByTerm.set(term, (ownersByTerm.get(term) ?? new Set()).add(owner));
    return entry;
  });
  const weigh = (terms: string[]): number =>
    terms.reduce((sum, term) => sum + 1 / Math.sqrt(ownersByTerm.get(term)!.size), 0);

  return (text) => {
    const places = new Map(termsOf(text).map((term, place) => [term, place]));
    return indexed
      .map(({ item, subject, details }) => {
        const hits = subject.filter((term) => places.has(term));
        const others = details.filter((term) => places.has(term) && !hits.includes(term));
        // A request tends to open with its main concern: "test the API" is testing.
        const opening = hits.some((term) => places.get(term) === 0) ? 1.5 : 0;
        const coverage = hits.length / (subject.length || 1);
        return {
          item,
          score: SUBJECT_WEIGHT * weigh(hits) + weigh(others) + opening + coverage,
          strong: hits.length > 0,
        };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
  };
}

import { termsOf } from './terms.ts';

export interface Described {
  /** What it is about: one phrase, or a list of them. */
  subject: string;
  /** Weaker signs: examples, or a description. */
  details: string;
  /** Candidates with the same owner do not make each other's words less telling. */
  owner: string;
}

export interface Ranked<T> {
  item: T;
  score: number;
  /** How much of the subject's best phrase the text has, from 0 to 1. */
  coverage: number;
  /** How many of the subject's words the text has. */
  hits: number;
}

const SUBJECT_WEIGHT = 2;

/** Gives a function that lists the items that share words with a text, best first. A word that many have counts less. */
export function ranker<T>(
  items: readonly T[],
  describe: (item: T) => Described,
): (text: string) => Ranked<T>[] {
  const ownersByTerm = new Map<string, Set<string>>();
  const indexed = items.map((item) => {
    const { subject, details, owner } = describe(item);
    const phrases = subject.split(/[,;&/|()]| and | or /).map(termsOf);
    const entry = { item, phrases, subject: [...new Set(phrases.flat())], details: termsOf(details) };
    for (const term of [...entry.subject, ...entry.details])
      ownersByTerm.set(term, (ownersByTerm.get(term) ?? new Set()).add(owner));
    return entry;
  });
  const weigh = (terms: string[]): number =>
    terms.reduce((sum, term) => sum + 1 / Math.sqrt(ownersByTerm.get(term)!.size), 0);

  return (text) => {
    const terms = termsOf(text);
    const asked = new Set(terms);
    const found = (words: string[]): string[] => words.filter((word) => asked.has(word));
    return indexed
      .map(({ item, phrases, subject, details }) => {
        const hits = found(subject);
        const others = found(details).filter((term) => !hits.includes(term));
        const coverage = phrases.reduce(
          (best, phrase) => Math.max(best, found(phrase).length / (phrase.length || 1)),
          0,
        );
        // A request tends to open with its main concern: "test the API" is testing.
        const opening = hits.includes(terms[0]!) ? 2 : 1;
        return {
          item,
          coverage,
          hits: hits.length,
          score: SUBJECT_WEIGHT * (weigh(hits) + opening * coverage) + weigh(others),
        };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
  };
}

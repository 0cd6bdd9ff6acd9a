import { focusOf, termsOf } from './terms.ts';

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
/** Any kind of work can be a bug or a feature, so a word for what it is about counts more. */
const VAGUE = new Set(termsOf('bug feature crash issue'));
const [CODE] = termsOf('code');
const QUOTED = /["“][^"“”]*["”]/g;

/** Gives a function that lists the items that share words with a text, best first. A word that many have counts less. */
export function ranker<T>(
  items: readonly T[],
  describe: (item: T) => Described,
): (text: string) => Ranked<T>[] {
  const ownersByTerm = new Map<string, Set<string>>();
  const indexed = items.map((item) => {
    const { subject, details, owner } = describe(item);
    const phrases = subject.split(/[,;&/|()]| and | or /).map(termsOf);
    const entry = {
      item,
      phrases,
      subject: [...new Set(phrases.flat())],
      details: termsOf(details.replace(QUOTED, ' ')),
      samples: (details.match(QUOTED) ?? []).map(termsOf),
    };
    for (const term of [...entry.subject, ...entry.details, ...entry.samples.flat()])
      ownersByTerm.getOrInsert(term, new Set()).add(owner);
    return entry;
  });
  const weigh = (terms: string[]): number =>
    terms.reduce(
      (sum, term) => sum + (VAGUE.has(term) ? 0.5 : 1) / Math.sqrt(ownersByTerm.get(term)!.size),
      0,
    );

  return (text) => {
    const asked = new Set(termsOf(text));
    const focus = focusOf(text);
    const found = (words: string[]): string[] => words.filter((word) => asked.has(word));
    return indexed
      .map(({ item, phrases, subject, details, samples }) => {
        const shared = found(subject);
        // "Dead code" and "exit code" are no sign of "code review".
        const hits =
          shared.join() === CODE && !phrases.some((phrase) => phrase.join() === CODE) ? [] : shared;
        // A quoted sample request has incidental words, so it counts only when half of it is there.
        const alike = samples.filter((sample) => found(sample).length * 2 >= sample.length);
        const others = found([...new Set([...details, ...alike.flat()])]).filter(
          (term) => term !== CODE && !hits.includes(term),
        );
        const coverage = phrases.reduce(
          (best, phrase) =>
            Math.max(best, phrase.filter((term) => hits.includes(term)).length / (phrase.length || 1)),
          0,
        );
        const emphasis = hits.includes(focus!) ? 2 : 1;
        return {
          item,
          coverage,
          hits: hits.length,
          score: SUBJECT_WEIGHT * (weigh(hits) + emphasis * coverage) + weigh(others),
        };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
  };
}

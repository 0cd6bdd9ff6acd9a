import { forEachWord, termsOfWord } from '../../memory/search/terms.ts';

/** Words that say nothing about whose work it is. */
const FILLER = new Set(
  `a about add after all also an and any anything are as at be before build by can change changes check could create do does
  fix for from get handle handles has have help how i if implement improve in into involving is it its make me my need
  needs new no not of on or our out please project s set should so some t task tasks than that the their them then there
  these they this those to touching up update us use using want was we what when where which who why will with work would
  write writing you your`.split(/\s+/),
);

/** Short forms, and forms that stemming leaves apart. */
const SAME_THING = new Map(
  Object.entries({
    documentation: 'doc docs document documents documented documenting',
    authentication: 'auth authorization authorisation',
    database: 'db',
    architecture: 'architect architectural',
    configuration: 'config configure',
    performance: 'perf',
    infrastructure: 'infra',
    security: 'secure',
    migration: 'migrate',
  }).flatMap(([term, words]) => words.split(' ').map((word) => [word, term] as const)),
);

/** The telling words of a text, in its order, each reduced so that "tests" and "Testing" are the same. */
export function termsOf(text: string): string[] {
  const terms = new Set<string>();
  forEachWord(text.replace(/\b(front|back)[ -]end\b/gi, '$1end'), (word) => {
    const lower = word.toLowerCase();
    if (!FILLER.has(lower))
      for (const term of termsOfWord(SAME_THING.get(lower) ?? lower, true)) terms.add(term);
  });
  return [...terms];
}

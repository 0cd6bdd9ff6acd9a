import { forEachWord, termsOfWord } from '../../memory/search/terms.ts';

/** Words that say nothing about whose work it is. */
const FILLER = new Set(
  `a about add after all also an and any anything are as at be before build by can change changes check could create do does
  fix for from get handle handles has have help how i if implement improve in into involving is it its make me my need
  needs new next no not of on or our out please project s set should so some t task tasks than that the their them then there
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

/** Where the main phrase of a request ends, and its circumstances begin. */
const MAIN_PHRASE_END =
  /[,.:;?!]\s| (?:about|after|and|are|for|from|in|is|of|on|that|to|when|where|which|with) /i;

/**
 * The term that a request is mainly about: its first word, as in "test the API", or after filler the last of
 * the main phrase, as in "write integration tests for the API".
 */
export function focusOf(text: string): string | undefined {
  const phrase = text.trim().split(MAIN_PHRASE_END, 1)[0]!;
  return termsOf(phrase.split(' ', 1)[0]!)[0] ?? termsOf(phrase).at(-1) ?? termsOf(text)[0];
}

/** Spells out what a turn of phrase implies, in the words that routing tables use. */
export function spelledOut(request: string): string {
  // "Address the review of PR 12" asks for the changes, not for another review.
  const work = /^(?:address|apply|implement)\b/i.test(request)
    ? request.replace(/\b(?:review|PR|pull request)\b/gi, '')
    : request;
  return work
    .replace(/^(?:analy[sz]e|audit|feasibility|research)\b/i, '$& analysis')
    .replace(
      /^(?:(?:how )?(?:should|shall) we|is it (?:a good idea|worth|better)|decide)\b/i,
      'architecture decision, $&',
    )
    .replace(/\b(?:the|our|nightly) builds?\b/gi, '$& CI');
}

/** Words that say nothing about whose work it is. */
const FILLER = new Set(
  `a about add after all also an and any anything are as at be before build by can change changes check could create do does
  fix for from get handle handles has have help how i if implement improve in into involving is it its make me my need
  needs new no not of on or our out please project s set should so some t task tasks than that the their them then there
  these they this those to touching up update us use using want was we what when where which who why will with work would
  write writing you your`.split(/\s+/),
);

const SAME_THING = new Map(
  Object.entries({
    doc: 'docs document documents documented documenting documentation',
    auth: 'authentication authenticate authorization authorisation',
    database: 'db',
    test: 'tester testers',
    deploy: 'deployment deployments',
    architecture: 'architect architectural',
    config: 'configuration configure',
    performance: 'perf',
    infrastructure: 'infra',
    security: 'secure',
    migrate: 'migration migrations',
  }).flatMap(([term, words]) => words.split(' ').map((word) => [word, term] as const)),
);

/** The telling words of a text, each reduced so that "tests" and "Testing" are the same. */
export function termsOf(text: string): string[] {
  const words =
    text
      .normalize('NFC')
      .toLowerCase()
      .replace(/\b(front|back)[ -]end\b/g, '$1end')
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:#|\+\+)?/gu) ?? [];
  return [
    ...new Set(words.filter((word) => !FILLER.has(word)).map((word) => stem(SAME_THING.get(word) ?? word))),
  ];
}

function stem(word: string): string {
  const singular = word.replace(/(?<=..)ies$/, 'y').replace(/(?<=.[^s])s$/, '');
  const base = singular.replace(/(?<=...)(?:ing|ed)$/, '');
  return (base === singular ? base : base.replace(/([bgmnpt])\1$/, '$1')).replace(/(?<=...)e$/, '');
}

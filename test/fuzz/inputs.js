import * as fc from 'fast-check';

/** What the parsers give a meaning to, and what editors add. */
export const TOKENS = [
  ...' \t\n\r#*-_=|:`~"\'\\/()[]{},.+@>aA1é→—📌\u00a0\ufeff\u2028',
  ...'\r\n¦\n\n¦**¦<!--¦-->¦```\n¦"""¦//¦/*¦---\n¦ and ¦a ¦a.¦`a` ¦2031-04-05'.split('¦'),
  ...'- a\n¦# a\n¦## Context\n¦### a\nb\n¦| a | b |\n¦|-|\n¦**By:** a\n'.split('¦'),
];

/** Copies of `sample` with tokens put in, stretches cut out, and stretches repeated elsewhere. */
export async function damaged(sample, seed, runs) {
  const edit = fc.tuple(fc.nat(9999), fc.nat(30), fc.oneof(fc.constantFrom(...TOKENS, ''), fc.nat(9999)));
  const apply = (text, [place, length, piece]) => {
    const at = place % (text.length + 1);
    const added =
      typeof piece === 'string' ? piece : sample.slice(piece % sample.length).slice(0, 2 * length);
    return text.slice(0, at) + added + text.slice(at + (length % 3 ? 0 : length));
  };
  const edited = fc.noBias(fc.array(edit, { minLength: 1, maxLength: 8 }));
  return (await fc.sample(edited, { seed, numRuns: runs })).map((edits) =>
    edits.reduce(apply, sample).toWellFormed(),
  );
}

/** `sample` with `token` repeated to `size` characters at one place, which shows up whatever is not linear. */
export function stretched(sample, at, token, size) {
  return sample.slice(0, at) + token.repeat(size / token.length) + sample.slice(at);
}

/** Matches `name` as whole words, in any case, but not as part of a path or a longer name. */
export function namePattern(name: string): RegExp {
  const escaped = name.split(' ').map(RegExp.escape).join('\\s');
  return new RegExp(`(?<![\\p{L}\\p{N}_-])${escaped}(?![\\p{L}\\p{N}_]|-[\\p{L}\\p{N}])`, 'giu');
}

export function replaceName(text: string, from: string, to: string, limit = Infinity): string {
  let count = 0;
  return text.replace(namePattern(from), (found) => (count++ < limit ? to : found));
}

/** Tried in order, each once, so `validations` loses `s` and then `ion`. A stem keeps at least three letters. */
const ENDINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<=..)ie[sd]$/, 'y'],
  [/(?<=..[^sui])s$/, ''],
  [/(?<=[aeiouy].*)(?<=...)(?:ing|(?<!e)ed)$/, ''],
  [/(?<=....)(?:ly|ment|ness|ure)$/, ''],
  [/(?<=...)i[sz](?:ation|er|e)?$/, 'iz'],
  [/(?<=....)(?:ation|ator|ate|at)$/, ''],
  [/(?<=...[st])ion$/, ''],
  [/(?<=....)er$/, ''],
  [/(?<=...)e$/, ''],
  [/(?<=..)([^aeiousz])\1$/, '$1'],
];

/** Makes the forms of an English word alike: `caches`, `cached` and `caching` all give `cach`. */
export function stem(word: string): string {
  if (!/^[a-z]{4,30}$/.test(word)) return word;
  return ENDINGS.reduce((text, [ending, replacement]) => text.replace(ending, replacement), word);
}

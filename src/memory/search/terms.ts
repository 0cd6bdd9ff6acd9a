import { stem } from './stem.ts';

// Scripts that are written without spaces, or that glue endings to words, are matched by pairs of characters.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const RUN = /[a-zA-Z0-9\u00aa-\u1fff\u2c00-\u2dff\u3005-\uffdc\ud800-\udfff]{1,2000}/g;
const ASCII_PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
let wordPattern: RegExp | undefined;

/** The runs of letters and digits. */
export function wordsOf(text: string): string[] {
  return text.match(RUN) ?? [];
}

/** Calls `visit` with each of `wordsOf`, and where it starts. */
export function forEachWord(text: string, visit: (word: string, offset: number) => void): void {
  for (const match of text.matchAll(RUN)) visit(match[0], match.index);
}

/** What a word is found by: its stem and those of its camel-case parts, without case or accents. */
export function termsOfWord(word: string, inQuery = false): string[] {
  if (!/[^\0-\x7f]/.test(word)) {
    const parts = word.match(ASCII_PART)!;
    const whole = parts.length === 1 || (/\d/.test(word) && /^[0-9a-f]{7,}$/.test(word));
    return (whole ? [word] : [word, ...parts.filter((part) => part.length > 1)]).map((part) =>
      stem(part.toLowerCase()),
    );
  }
  const folded = word
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe0f]/g, '')
    .normalize('NFC');
  // Compiling Unicode classes takes a few milliseconds, which most queries need not pay.
  wordPattern ??= new RegExp(
    `([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+|\\p{Extended_Pictographic}`,
    'gu',
  );
  return [...folded.matchAll(wordPattern)].flatMap(([text, unspaced]) => {
    if (!unspaced) return /^\w+$/.test(text) ? termsOfWord(text) : [text.toUpperCase().toLowerCase()];
    const characters = Array.from(text);
    const pairs = characters.slice(1).map((character, index) => characters[index] + character);
    return inQuery && pairs.length > 0 ? pairs : [...pairs, ...characters];
  });
}

const COMMON_WORDS = new Set(
  `a about an and are as at be been but by can did do does for from had has have how i if in into is it its of on or our
  should so than that the their them then there these they this to us was we were what when where which who why will with would you`
    .split(/\s+/)
    .map(stem),
);

/** The distinct terms of a text. Common words count only if there are no others. */
export function queryTerms(text: string): string[] {
  const terms = new Set<string>();
  for (const word of wordsOf(text)) for (const term of termsOfWord(word, true)) terms.add(term);
  const telling = [...terms].filter((term) => !COMMON_WORDS.has(term));
  return telling.length > 0 ? telling : [...terms];
}

/** 52 bits, which a double holds exactly. The index stores these, so it has no vocabulary to parse. */
export function hashTerm(term: string): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < term.length; index++) {
    high = Math.imul(high ^ term.charCodeAt(index), 0x01000193);
    low = Math.imul((low ^ (low >>> 15)) + term.charCodeAt(index), 0x85ebca6b);
  }
  return (high >>> 0) * 2 ** 20 + (low >>> 12);
}

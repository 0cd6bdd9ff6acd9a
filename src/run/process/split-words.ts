import { UsageError } from '../../errors.ts';

/** The words of a command line. Quotes group; nothing is expanded, and a backslash is a character, as in Windows paths. */
export function splitWords(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote: string | undefined;
  for (const character of line) {
    if (character === quote) quote = undefined;
    else if (quote) word += character;
    else if (character === '"' || character === "'") [quote, word] = [character, word ?? ''];
    else if (!/\s/.test(character)) word = (word ?? '') + character;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (quote) throw new UsageError(`A ${quote} is never closed in: ${line}`);
  return word === undefined ? words : [...words, word];
}

import { oneLine } from '../../text.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { forEachWord, termsOfWord } from './terms.ts';

const LENGTH = 200;
const LEAD = 40;
const SCANNED_LENGTH = 50_000;

/** Gives a function that finds the passage of a text with the most of `terms`. */
export function snippetFinder(terms: string[]): (text: string) => string {
  const wanted = new Set(terms);
  // Not a Unicode pattern: folding the case of every character takes 10 ms to compile.
  const initials = terms.map((term) => /^\w?/.exec(term)![0]).join('');
  const mayMatch = new RegExp(`[${initials}${initials.toUpperCase()}\\x80-\\uffff]`);
  const known = new Map<string, string[]>();
  return (text) => {
    const body = splitFrontMatter(text)
      .body.trimStart()
      .replace(/^#{1,6} .*\n/, '')
      .replace(/\n\*\*ID:\*\* .*/, '')
      .slice(0, SCANNED_LENGTH);
    const hits: { offset: number; term: string }[] = [];
    forEachWord(body, (word, offset) => {
      const found = known.getOrInsertComputed(word, () =>
        mayMatch.test(word) ? termsOfWord(word).filter((term) => wanted.has(term)) : [],
      );
      // In a script without spaces one run can be a whole paragraph.
      for (const term of found) hits.push({ offset: offset + Math.max(word.indexOf(term), 0), term });
    });
    let best = { offset: 0, count: 0 };
    hits.forEach(({ offset }, at) => {
      const near = hits.slice(at, at + 12).filter((hit) => hit.offset < offset + LENGTH - LEAD);
      const count = new Set(near.map(({ term }) => term)).size;
      if (count > best.count) best = { offset, count };
    });
    return passage(body, best.offset);
  };
}

function passage(body: string, offset: number): string {
  let start = Math.max(offset - LEAD, 0);
  if (start > 0) start += body.slice(start, offset).search(/\s/) + 1;
  const text = oneLine(body.slice(start, start + LENGTH).replace(/\p{Surrogate}|\*\*/gu, ''));
  return `${start > 0 ? '…' : ''}${text}${start + LENGTH < body.length ? '…' : ''}`;
}

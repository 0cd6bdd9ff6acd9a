import { expect } from 'vitest';
import { mergeContent } from '../../src/merge/merge-content.ts';

export const SEED = 20310405;

const bytes = (content) => (content === undefined ? undefined : Buffer.from(content));

/** Merges both ways round, and fails unless the results are the same. */
export function merge(key, base, ours, theirs) {
  const merged = mergeContent(key, bytes(base), bytes(ours), bytes(theirs));
  const swapped = mergeContent(key, bytes(base), bytes(theirs), bytes(ours));
  expect(swapped.content?.toString('latin1')).toBe(merged.content?.toString('latin1'));
  expect(swapped.conflicts.map(({ title }) => title)).toEqual(merged.conflicts.map(({ title }) => title));
  return { ...merged, text: merged.content?.toString() };
}

export function mergeCleanly(key, base, ours, theirs) {
  const { text, conflicts } = merge(key, base, ours, theirs);
  expect(conflicts).toEqual([]);
  return text;
}

export function count(text, part) {
  return text.split(part).length - 1;
}

export function decision(name, day = 1) {
  return `\n### 2031-04-0${day}: ${name}\n**By:** Wren\n**What:** do ${name}\n**Scope:** api\n`;
}

export function pasted(name) {
  return `\n# Decision: ${name}\n\n## Context\nwhy ${name}\n\n## Status\nAccepted\n`;
}

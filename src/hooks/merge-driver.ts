import * as fs from 'node:fs';
import { RefusedError } from '../errors.ts';
import { replaceFile } from '../files.ts';
import { mergeContent } from '../merge/merge-content.ts';

/** Merges git's three temporary files into `ours`, which a failure leaves as it was. Gives the titles that both sides edited. */
export function mergeForGit(base: string, ours: string, theirs: string, name: string): string[] {
  const [ancestor, one, other] = [base, ours, theirs].map((file) => fs.readFileSync(file));
  const { content, conflicts } = mergeContent(name, ancestor, one, other);
  if (conflicts.some(({ displaced }) => displaced))
    throw new RefusedError(`${name} is not text, so it cannot be merged by entry.`);
  replaceFile(ours, content ?? '');
  return conflicts.map(({ title }) => title);
}

import * as fs from 'node:fs';
import { statOf } from '../files.ts';
import { isPlainAscii } from '../text.ts';
import { userGitFolder } from './config-files.ts';
import type { Checkout } from './find-checkout.ts';
import { GitConfig } from './git-config.ts';

const WILDCARDS = /\[.*\]|\\.?|[*?[]/s;

/**
 * Leaves out the files that no ignore rule can match, because their paths lack a literal part of each rule.
 * Mostly that is all of them, and git need not be started.
 */
export function possiblyIgnored(checkout: Checkout, files: readonly string[]): readonly string[] {
  const config = GitConfig.fromFiles(checkout);
  if (!config || config.get('core.excludesFile') !== undefined || config.flag('core.sparseCheckout'))
    return files;
  const everywhere = [`${userGitFolder()}/ignore`, `${checkout.commonDir}/info/exclude`].flatMap(literalsIn);
  const known = new Map<string, string[][]>();
  const rulesAbove = (file: string): string[][] => {
    const folder = file.slice(0, Math.max(file.lastIndexOf('/'), 0));
    if (!known.has(folder)) {
      const dir = `${checkout.root}/${folder}`;
      const own = folder && isBoundary(dir) ? [[]] : literalsIn(`${dir}/.gitignore`);
      known.set(folder, [...(folder ? rulesAbove(folder) : everywhere), ...own]);
    }
    return known.get(folder)!;
  };
  return files.filter((file) => {
    const text = `/${file.toLowerCase()}/`;
    return (
      !isPlainAscii(file) || rulesAbove(file).some((parts) => parts.every((part) => text.includes(part)))
    );
  });
}

/** Git refuses to answer for a path in a submodule or beyond a link, and callers count on that. */
function isBoundary(dir: string): boolean {
  return statOf(dir)?.isSymbolicLink() || fs.existsSync(`${dir}/.git`);
}

/** The literal parts of each rule. A rule without any can match every file. */
function literalsIn(file: string): string[][] {
  try {
    if (!statOf(file)) return [];
    const lines = fs
      .readFileSync(file, 'utf8')
      .toLowerCase()
      .split(/[\n\0]/);
    return lines.filter((line) => !/^(?:[#!]|\r?$)/.test(line)).map((line) => line.trim().split(WILDCARDS));
  } catch {
    return [[]];
  }
}

import * as fs from 'node:fs';
import * as path from 'node:path';
import { resolveStoredPath } from '../backends/linked-team.ts';
import type { Workspace } from '../backends/workspace.ts';
import { MissingError, UsageError } from '../errors.ts';
import { checkUrl, isUrl } from '../git/remote-source.ts';
import { sourceName } from '../memory/sources/upstream-list.ts';
import { storedPath, typedPath } from './stored-path.ts';

const GITHUB_REPOSITORY = /^\w[\w-]*\/[\w.-]+$/;

/** A typed URL, path or `owner/repo`, checked and as a team file holds it. */
export function storedSource({ root }: Workspace, typed: string): string {
  if (isUrl(typed)) checkUrl(typed);
  else if (typed.trim() && fs.existsSync(typedPath(typed))) return storedPath(root, typed);
  else if (!GITHUB_REPOSITORY.test(typed) || typed.endsWith('.json'))
    throw new MissingError(`"${typed}" does not exist. Give a path, a git URL or owner/repo.`);
  return typed;
}

export function isPath(stored: string): boolean {
  return !isUrl(stored) && !GITHUB_REPOSITORY.test(stored);
}

/** What git is given for a stored source. A path is made absolute, so it can never read as an option. */
export function gitAddress(workspace: Workspace, stored: string): string {
  if (isPath(stored)) return resolveStoredPath(workspace, stored);
  return isUrl(stored) ? stored : `https://github.com/${stored.replace(/\.git$/, '')}.git`;
}

/** The chosen name, or else the last part of the source that tells it from others. */
export function nameFor(source: string, chosen: string | undefined): string {
  const place = isPath(source) ? path.resolve(source) : source;
  const last = place.split(/[\\/:]/).findLast((part) => !/^(|\.squad|\.ai-team|\.git)$/.test(part)) ?? '';
  const name =
    chosen ??
    last
      .replace(/\.(git|json)$/i, '')
      .replace(/[^\w.-]+/g, '-')
      .replace(/^[.-]+/, '');
  const { error } = sourceName.safeParse(name);
  if (error)
    throw new UsageError(
      `"${name}" cannot be used: ${error.issues[0]!.message}. Choose another with --name.`,
    );
  return name;
}

/** Names are folders, so letter case does not tell them apart. */
export function findNamed<T extends { name: string }>(items: readonly T[], name: string): T | undefined {
  return items.find((item) => item.name.toLowerCase() === name.toLowerCase());
}

export function requireNamed<T extends { name: string }>(
  items: readonly T[],
  name: string,
  kind: string,
  hint: string,
): T {
  const found = findNamed(items, name);
  if (found) return found;
  const known = items.slice(0, 30).map((item) => item.name);
  throw new MissingError(
    `There is no ${kind} "${name}". ${known.length > 0 ? `Choose from: ${known.join(', ')}.` : hint}`,
  );
}

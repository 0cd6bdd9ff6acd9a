import { fromBytewise } from './merge-content.ts';
import { withoutStaleCopies } from './stale-copies.ts';

type Files = readonly (Buffer | undefined)[];

/** Where compaction moves the entries of a Markdown file. */
export function archiveKeyOf(key: string): string {
  return key.replace(/\.md$/i, '-archive.md');
}

/**
 * Settles a file and its archive after each was merged alone: what one side archived and the other deleted,
 * edited or archived elsewhere. Each argument is one version of the two files.
 */
export function settleWithArchive(base: Files, ours: Files, theirs: Files, merged: Files): Buffer[] {
  const texts = (files: Files): string[] => files.map((bytes) => bytes?.toString('latin1') ?? '');
  const pool = { base: texts(base), ours: texts(ours), theirs: texts(theirs), merged: texts(merged) };
  return withoutStaleCopies(pool).map(fromBytewise);
}

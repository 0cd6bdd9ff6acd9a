import * as path from 'node:path';
import { splitLines } from '../merge/lines.ts';
import type { Draft } from '../transaction/draft.ts';
import { escapeGlob } from './plan-forwarding.ts';

/** The memory that is made of entries or records, as attribute patterns. */
export const MERGED_BY_ENTRY = [
  'decisions.md',
  'directives.md',
  '*-archive.md',
  '*/audit-trail.md',
  'decisions/**/*.md',
  'history-archive/**/*.md',
  'identity/**/*.md',
  'memory/**/*.md',
  'memory/**/*.jsonl',
  'agents/*/**/history*.md',
  'agents/*/**/context.md',
  'agents/*/**/*-archive.md',
  'agents/*/**/history-archive/**/*.md',
  'log/**/*.md',
  'orchestration-log/**/*.md',
];

const ATTRIBUTE = ' merge=squad';

// A driver that cannot start would leave only our side, so the fallback is in the command itself.
const DRIVER =
  'sh "$(git rev-parse --git-common-dir)/squad/shims/merge.sh" %O %A %B %P || git merge-file --union %A %O %B || exit 1';

/**
 * Turns the driver on or off for this team. `info/attributes` outranks
 * the committed `merge=union`, which stays for people without Squad. `allTeams` applies to turning it off.
 */
export async function planMergeDriver(draft: Draft, on: boolean, { allTeams = false } = {}): Promise<void> {
  const { teamPath } = draft.workspace;
  const file = path.join(
    draft.workspace.requireGit('The merge driver').checkout.commonDir,
    'info/attributes',
  );
  const top = teamPath && `/${escapeGlob(teamPath)}`;
  const linesFor = (folder: string): string[] =>
    MERGED_BY_ENTRY.map((pattern) => `${JSON.stringify(`${top}/${folder}/${pattern}`)}${ATTRIBUTE}\n`).map(
      (line) => Buffer.from(line).toString('latin1'),
    );
  const isDriverLine = (line: string): boolean => line.trimEnd().endsWith(`"${ATTRIBUTE}`);

  const before = draft.files.read(file)?.toString('latin1') ?? '';
  const wanted = on ? linesFor(draft.folderName) : [];
  const unwanted = new Set(
    [...linesFor('.squad'), ...linesFor('.ai-team')].filter((line) => !wanted.includes(line)),
  );
  const kept = splitLines(before).filter((line) => !(allTeams ? isDriverLine(line) : unwanted.has(line)));
  // Ours go first, so that a rule of the user's in the same file wins.
  const lines = [...wanted.filter((line) => !kept.includes(line)), ...kept];
  if (lines.length > 0) draft.files.write(file, Buffer.from(lines.join(''), 'latin1'));
  else if (before) draft.files.remove(file);

  await draft.setGitConfig('merge.squad.driver', lines.some(isDriverLine) ? DRIVER : undefined);
}

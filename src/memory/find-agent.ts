import type { Snapshot, StoredFile } from '../backends/snapshot.ts';
import { plainText, slugify } from '../text.ts';

/** The folders under `agents/`, less those that hold retired agents. */
export function agentFolders(files: StoredFile[]): string[] {
  const below = files.filter(({ key }) => key.startsWith('agents/'));
  return [...new Set(below.flatMap(({ key }) => /^agents\/([^/._][^/]*)\//.exec(key)?.[1] ?? []))];
}

/**
 * The folder of the agent that goes by `name`, in any letter case. A renamed agent keeps its folder, which its row in
 * the roster then names. A member without a folder gives the one it would have.
 */
export async function findAgentFolder(
  snapshot: Snapshot,
  files: StoredFile[],
  name: string,
): Promise<string | undefined> {
  const slug = slugify(name);
  if (!slug) return undefined;
  const folders = agentFolders(files);
  const folder = folders.find((known) => known === name) ?? folders.find((known) => slugify(known) === slug);
  if (folder) return folder;
  const row = plainText(await snapshot.read('team.md'))
    .split('\n')
    .find(
      (line) => slugify(line.split('|')[1] ?? line.replaceAll('\uFE0F', '').split(/[—–]| - /)[0]!) === slug,
    );
  return row && (/agents\/([^/\s|]+)\//.exec(row)?.[1] ?? slug);
}

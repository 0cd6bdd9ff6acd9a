import type { Key } from '../../backends/key.ts';
import type { Snapshot, StoredFile } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { inheritedSources } from '../inherited.ts';
import { kindOfKey, type MemoryKind } from '../memory-kinds.ts';
import { firstOfEachName, skillFiles, skillFilesIn, type SkillFile } from '../skills.ts';

/** A file that search covers. */
export interface Source {
  key: string;
  kind: MemoryKind;
  /** The team that it is inherited from, if it is not this team's. */
  team?: string;
  /** 0 for this team. Where two teams say the same, the nearer one wins. */
  distance: number;
  /** Tells this content from any other that the index may hold. */
  stamp: string;
  /** Where to read it. A host's skill has another key there. */
  holder: Snapshot;
  storedKey: Key;
}

export function keyOfStamp(stamp: string): string {
  return stamp.split('\0')[1]!;
}

interface Team {
  name?: string;
  snapshot: Snapshot;
}

/** Only these pass from one team to another. Histories, logs and transcripts never do. */
const INHERITED = /^(?:decisions|directives\.md$|identity\/wisdom\.md$)/i;

/** `files` are the snapshot's own. The order is the same on every call. */
export async function listSources(
  workspace: Workspace,
  snapshot: Snapshot,
  files: StoredFile[],
): Promise<Source[]> {
  const teams: Team[] = [{ snapshot }, ...(await inheritedSources(workspace)).toReversed()];
  const sources: Source[] = [];
  const skills: (SkillFile & { distance: number })[] = [];
  const add = (distance: number, holder: Snapshot, file: StoredFile, key: string, kind: MemoryKind): void => {
    const team = teams[distance]!.name;
    // Joined, because V8 would keep a template's pieces and copy them again to hash them.
    const stamp = [team ?? '', key, file.version].join('\0');
    sources.push({ key, kind, team, distance, stamp, holder, storedKey: file.key });
  };
  for (const [distance, team] of teams.entries()) {
    const covered =
      distance === 0 ? files : (await team.snapshot.files()).filter(({ key }) => INHERITED.test(key));
    for (const file of covered) {
      const kind = kindOfKey(file.key);
      if (kind) add(distance, team.snapshot, file, file.key, kind);
    }
    const found = await (distance === 0 ? skillFiles(workspace, snapshot) : skillFilesIn(team.snapshot));
    skills.push(...found.map((skill) => ({ ...skill, distance })));
  }
  for (const skill of firstOfEachName(skills))
    add(skill.distance, skill.snapshot, skill.file, skill.key, 'skill');
  return sources;
}

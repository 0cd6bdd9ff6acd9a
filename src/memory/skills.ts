import * as path from 'node:path';
import { FolderSnapshot } from '../backends/folder-snapshot.ts';
import type { Snapshot, StoredFile } from '../backends/snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { plainText } from '../text.ts';
import { frontMatterField, splitFrontMatter } from './front-matter.ts';

/** Where hosts keep skills, in order of precedence. The team's own `skills/` comes before them all. */
export const HOST_FOLDERS = ['.github/skills', '.copilot/skills', '.claude/skills', '.agents/skills'];

export interface SkillFile {
  /** The name of its folder, or of its file if it has no folder. */
  name: string;
  /** A state key such as `skills/retry/SKILL.md`, or for a host's folder a path such as `.github/skills/retry/SKILL.md`. */
  key: string;
  /** The snapshot that holds it, and the file there. */
  snapshot: Snapshot;
  file: StoredFile;
}

export interface Skill {
  name: string;
  key: string;
  description: string;
  domain?: string;
  confidence?: string;
  text: string;
}

/** The skills below `folder` of one snapshot, not yet read. */
export async function skillFilesIn(snapshot: Snapshot, folder = 'skills', prefix = ''): Promise<SkillFile[]> {
  return (await snapshot.files(folder)).flatMap((file) => {
    const relative = file.key.slice((folder && folder.length + 1) || 0);
    const name = /^([^/]+)(?:\/SKILL)?\.md$/i.exec(relative)?.[1];
    return name && !/^readme$/i.test(name) ? [{ name, key: prefix + file.key, snapshot, file }] : [];
  });
}

/** One file for each skill name: the one in the folder that takes precedence. */
export async function skillFiles(workspace: Workspace, snapshot: Snapshot): Promise<SkillFile[]> {
  const inHosts = HOST_FOLDERS.map((folder) =>
    skillFilesIn(new FolderSnapshot(path.join(workspace.root, folder)), '', `${folder}/`),
  );
  return firstOfEachName((await Promise.all([skillFilesIn(snapshot), ...inHosts])).flat());
}

export function firstOfEachName<T extends SkillFile>(skills: T[]): T[] {
  const seen = new Set<string>();
  return skills.filter(({ name }) => !seen.has(name.toLowerCase()) && seen.add(name.toLowerCase()));
}

export async function listSkills(workspace: Workspace, snapshot: Snapshot): Promise<Skill[]> {
  const read = async ({ name, key, snapshot: holder, file }: SkillFile): Promise<Skill> => {
    const text = plainText(await holder.readKey(file.key));
    const [domain, confidence] = [frontMatterField(text, 'domain'), frontMatterField(text, 'confidence')];
    return { name, key, description: describeSkill(text), domain, confidence, text };
  };
  return Promise.all((await skillFiles(workspace, snapshot)).map(read));
}

/** The description in the front matter, else the first line of prose. */
export function describeSkill(text: string): string {
  return frontMatterField(text, 'description') ?? /^[^#\s<].*/m.exec(splitFrontMatter(text).body)?.[0] ?? '';
}

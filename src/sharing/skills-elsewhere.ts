import * as path from 'node:path';
import { FolderSnapshot } from '../backends/folder-snapshot.ts';
import type { Key } from '../backends/key.ts';
import type { Workspace } from '../backends/workspace.ts';
import { builtInSkills } from '../clients/shipped.ts';
import type { TeamFiles } from '../memory/sources/export-file.ts';
import { HOST_FOLDERS } from '../memory/skills.ts';
import { PartialSnapshot } from '../memory/sources/partial-snapshot.ts';
import { sameBytes } from '../text.ts';
import { isExecutable } from './executable.ts';
import { readFolder } from './read-folder.ts';

const FOLDERS = [...HOST_FOLDERS, '.ai-team/skills'];

/**
 * Adds the skills in the hosts' folders to `team`, as its own. Squad's built-in skills are left out, and a
 * different skill whose name is taken gets its folder's name as a suffix.
 */
export async function skillsElsewhere({ root }: Workspace, team: TeamFiles): Promise<void> {
  const project = new PartialSnapshot(
    new FolderSnapshot(root),
    FOLDERS.map((folder) => `${folder}/`),
  );
  for (const folder of FOLDERS) {
    const builtIn = new Set(builtInSkills(folder).map((skill) => skill.path));
    for (const child of await project.children(folder as Key)) {
      const name = child.kind === 'file' ? /^(?!readme\.)(.+)\.md$/i.exec(child.name)?.[1] : child.name;
      if (!name || builtIn.has(`${folder}/${name}/SKILL.md`)) continue;
      const single = await project.readKey(`${folder}/${child.name}` as Key);
      const files = single ? new Map([['SKILL.md', single]]) : await readFolder(project, `${folder}/${name}`);
      if (!files.has('SKILL.md')) continue;
      const fits = (as: string): boolean =>
        !team.files.has(`skills/${as}/SKILL.md` as Key) ||
        [...files].every(([file, content]) =>
          sameBytes(team.files.get(`skills/${as}/${file}` as Key), content),
        );
      let as = name;
      while (!fits(as)) as += `-${path.posix.dirname(folder).slice(1)}`;
      for (const [file, content] of files) {
        team.files.set(`skills/${as}/${file}` as Key, content);
        if (isExecutable(path.join(root, folder, name, file))) team.executable.add(`skills/${as}/${file}`);
      }
    }
  }
}

import { plainText, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { mayReplace, saveBeforeRemoval } from './generated-text.ts';
import type { Host } from './host.ts';
import type { ProjectedFile } from './projection.ts';
import { isUntouched, sealOf } from './seal.ts';

export function planProjectedFile(draft: Draft, file: ProjectedFile, force: boolean): void {
  const present = draft.files.read(file.path);
  if (present !== undefined && isUsersOwn(file, present)) {
    draft.workspace.caller.warn(
      `${file.path} is an agent of your own, so the member of that name has no file there. Rename one of them.`,
    );
  } else if (present === undefined || mayReplace(draft, file.path, present, file.content, force)) {
    draft.files.write(file.path, withNewlinesOf(present?.toString() ?? '', file.content));
  }
}

export function planProjectedFileRemoval(draft: Draft, file: Omit<ProjectedFile, 'content'>): void {
  const present = draft.files.read(file.path);
  if (present === undefined || isUsersOwn(file, present)) return;
  saveBeforeRemoval(draft, file.path, present);
  draft.files.remove(file.path);
}

/** A host's agent files that are as we wrote them. An edited copy under another name is the user's own agent. */
export function untouchedAgentFiles(draft: Draft, { agents: { folder, extension } }: Host): string[] {
  return draft.files
    .list(folder, () => false)
    .map((name) => `${folder}/${name}`)
    .filter((path) => path.endsWith(extension) && isUntouched(plainText(draft.files.read(path))));
}

/** Upstream's file for a member has no seal either, but it names the member's folder in the team. */
function isUsersOwn({ isMember }: Pick<ProjectedFile, 'isMember'>, present: Buffer): boolean {
  const text = plainText(present);
  return isMember === true && !sealOf(text) && !/\.(squad|ai-team)\/agents\//.test(text);
}

import * as fs from 'node:fs';
import * as path from 'node:path';
import { classOf } from '../backends/ownership.ts';
import type { Workspace } from '../backends/workspace.ts';
import { RefusedError } from '../errors.ts';
import { childrenOf, unlessMissing } from '../files.ts';
import type { Draft } from '../transaction/draft.ts';
import { planCopilotInstructionsRemoval } from './copilot-instructions.ts';
import { planScrub, type Scrubbed } from './scrub-emails.ts';

export interface DirectoryMove {
  files: number;
  scrubbed: Scrubbed[];
}

const OLD_FOLDER = '.ai-team';
/** Not `.ai-team-templates` or `.ai-team-archive-…`, which stay where they are. */
const REFERENCE = /(?<![\w.-])\.ai-team(?![\w-])/g;

/** Renames `.ai-team/` to `.squad/`. Gives nothing if that has been done. */
export function planDirectoryMove(draft: Draft): DirectoryMove | undefined {
  const keys = draft.files.list(OLD_FOLDER);
  if (draft.folderName !== OLD_FOLDER) {
    if (keys.length === 0) return undefined;
    throw new RefusedError(
      'Both .ai-team/ and .squad/ exist, and Squad uses .squad/. Remove the one that is not your team, then try again.',
    );
  }
  for (const key of keys) draft.files.rename(`${OLD_FOLDER}/${key}`, `.squad/${key}`);
  draft.useSquadFolder();

  // Decisions, histories and logs say what was true when they were written.
  const definition = keys.filter((key) => classOf(key) === 'definition' && key.endsWith('.md'));
  for (const file of ['.gitignore', '.gitattributes', ...definition.map((key) => draft.pathOf(key))])
    updateReferences(draft, file);
  // Our block there is generated, and rewriting it would look like an edit. The install step puts it back.
  planCopilotInstructionsRemoval(draft);
  const workflows = draft.files.list('.github/workflows').filter((name) => /squad.*\.ya?ml$/.test(name));
  for (const file of [
    '.github/copilot-instructions.md',
    ...workflows.map((name) => `.github/workflows/${name}`),
  ]) {
    // One that knows both folders works as it is.
    if (!draft.files.read(file)?.includes('.squad/')) updateReferences(draft, file);
  }
  return {
    files: keys.length,
    scrubbed: planScrub(
      draft,
      keys.map((key) => draft.pathOf(key)),
    ),
  };
}

function updateReferences(draft: Draft, file: string): void {
  const text = draft.files.read(file)?.toString('latin1');
  if (text) draft.files.write(file, Buffer.from(text.replace(REFERENCE, '.squad'), 'latin1'));
}

/** Plans hold only files. This clears the empty folders that the move leaves, and names whatever else stayed. */
export function removeOldFolder({ root, caller }: Workspace): void {
  const removeIfEmpty = (dir: string): void => {
    for (const child of childrenOf(dir))
      if (child.isDirectory() && child.name !== '.git') removeIfEmpty(path.join(dir, child.name));
    if (unlessMissing(() => fs.readdirSync(dir))?.length === 0) fs.rmdirSync(dir);
  };
  removeIfEmpty(path.join(root, OLD_FOLDER));
  if (fs.existsSync(path.join(root, OLD_FOLDER)))
    caller.warn(
      '.ai-team/ still holds symbolic links or git repositories, which Squad does not move. Move them to .squad/ yourself.',
    );
}

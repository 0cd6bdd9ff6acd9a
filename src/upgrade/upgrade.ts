import * as z from 'zod/mini';
import { requireBackendName, type BackendName } from '../backends/backend-name.ts';
import { planUpstreamNotesTakeover } from '../memory/notes/take-over-notes.ts';
import { defineOperation } from '../operation.ts';
import { planCastingUpgrade, type CastingOutcome } from '../team/casting/index.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { commitDraft } from '../transaction/plan-commit.ts';
import { VERSION } from '../version.ts';
import { readInstalled } from './install-record.ts';
import { currentBackend, planHostFiles, type Install } from './install.ts';
import { planDirectoryMove, removeOldFolder, type DirectoryMove } from './migrate-directory.ts';
import { planBackendMove, type BackendMove } from './move-backend.ts';
import { planStateTakeover } from './take-over-state.ts';

export interface Upgrade extends Install {
  to: string;
  directory: DirectoryMove | undefined;
  removedTeamRoot: boolean;
  casting: CastingOutcome;
  backend: BackendMove;
  /** Changed files outside the team's folder that `files` does not list, such as MCP entries and ignore rules. */
  otherFiles: string[];
}

const input = z.object({
  /** Also moves memory there, and commits. */
  stateBackend: z.optional(z.string()),
  /** False stages that move and leaves it uncommitted. */
  commit: z.optional(z.boolean()),
  allowSecret: z.optional(z.boolean()),
  migrateDirectory: z.optional(z.boolean()),
  clients: z.optional(z.array(z.string())),
  workflows: z.optional(z.boolean()),
  force: z.optional(z.boolean()),
});

/** One plan, so a step that fails leaves no stamp and the next run tries everything again. */
export const upgrade = defineOperation(input, async (workspace, options): Promise<Upgrade> => {
  const { stateBackend, commit, allowSecret } = options;
  const backend = requireBackendName(stateBackend ?? 'local');
  const message = stateBackend
    ? `Move Squad's memory to the ${backend} backend`
    : `Upgrade Squad to v${VERSION}`;
  // What upstream left in the work tree or outside it is for this plan to move, so that undo can put it back.
  const keepStrays =
    workspace.config.stateLocation === 'external' || workspace.config.stateGeneration === undefined;
  const result = await change(workspace, { message, allowSecret, keepStrays }, (draft) => {
    if (stateBackend) commitDraft(draft, { message, stageOnly: commit === false });
    return planUpgrade(draft, stateBackend ? backend : currentBackend(draft), options);
  });
  if (result.directory && !workspace.caller.dryRun) removeOldFolder(workspace);
  return result;
});

async function planUpgrade(
  draft: Draft,
  target: BackendName,
  options: z.output<typeof input>,
): Promise<Upgrade> {
  // A newer repository is refused before any step can stumble over it.
  readInstalled(draft);
  const directory = options.migrateDirectory ? planDirectoryMove(draft) : undefined;
  const removedTeamRoot = planStaleTeamRoot(draft);
  // The steps below read the team, so all of it must be in place first.
  await planStateTakeover(draft);
  // Upstream's notes ref mirrors the branch without a slug, which a team in a subdirectory may not own.
  const { teamPath, config } = draft.workspace;
  if (!teamPath || (draft.authority.ref && !config.stateSlug)) await planUpstreamNotesTakeover(draft);
  const casting = await planCastingUpgrade(draft);
  const install = await planHostFiles(draft, options);
  const backend = await planBackendMove(draft, target, options);
  const listed = new Set(install.files.flatMap(({ path, backup }) => [path, backup]));
  const otherFiles = draft.files
    .changes()
    .map(({ path }) => path)
    .filter((path) => !listed.has(path) && !/^\.(squad|ai-team)\/|(^|\/)\.git\/(?!hooks\/)/.test(path));
  return { ...install, to: VERSION, directory, removedTeamRoot, casting, backend, otherFiles };
}

export function planStaleTeamRoot(draft: Draft): boolean {
  if (draft.workspace.link.kind !== 'stale') return false;
  draft.updateConfig({ teamRoot: undefined, projectKey: draft.config().projectKey ?? undefined });
  return true;
}

import * as z from 'zod/mini';
import { BACKEND_NAMES, parseBackendName } from '../backends/backend-name.ts';
import { UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { change } from '../transaction/change.ts';
import { commitDraft } from '../transaction/plan-commit.ts';
import { planBackendMove, type BackendMove } from './move-backend.ts';

export const upgrade = defineOperation(
  z.object({
    stateBackend: z.optional(z.string()),
    commit: z.optional(z.boolean()),
    allowSecret: z.optional(z.boolean()),
  }),
  async (workspace, { stateBackend, commit, allowSecret }): Promise<BackendMove> => {
    const backend = parseBackendName(stateBackend ?? (await workspace.authority()).backend.name);
    if (!backend)
      throw new UsageError(
        `Unknown state backend "${stateBackend}". Use one of: ${BACKEND_NAMES.join(', ')}.`,
      );
    const message = stateBackend ? `Move Squad's memory to the ${backend} backend` : 'Upgrade Squad';
    // What upstream left in the work tree or outside it is for this plan to move, so that undo can put it back.
    const keepStrays =
      workspace.config.stateLocation === 'external' || workspace.config.stateGeneration === undefined;
    return change(workspace, { message, allowSecret, keepStrays }, (draft) => {
      if (stateBackend) commitDraft(draft, { message, stageOnly: commit === false });
      return planBackendMove(draft, backend, { allowSecret });
    });
  },
);

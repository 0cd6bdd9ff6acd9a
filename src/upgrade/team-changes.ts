import * as z from 'zod/mini';
import type { Workspace } from '../backends/workspace.ts';
import { planClients } from '../clients/plan-clients.ts';
import { UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { planRoutingRule, type WrittenRule } from '../team/add-rule.ts';
import { autoAssigns, planCopilotMember, planCopilotRemoval } from '../team/copilot.ts';
import { planHire } from '../team/hire.ts';
import { planRename } from '../team/rename.ts';
import { planRetirement, type Retirement } from '../team/retire.ts';
import type { Member } from '../team/roster.ts';
import { plainText } from '../text.ts';
import { change, type ChangeOptions } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { planCopilotInstructions, planCopilotInstructionsRemoval } from './copilot-instructions.ts';
import { readInstalled } from './install-record.ts';

/** Text that was stored before is only put under another key, so it is not screened again. */
const ONLY_MOVES = { allowSecret: true };

/** A change to the team's definition. What the hosts know of the team follows in the same plan. */
export function changeTeam<T>(
  workspace: Workspace,
  options: ChangeOptions,
  steps: (draft: Draft) => Promise<T>,
): Promise<T> {
  return change(workspace, options, async (draft) => {
    // Refuses a repository that a newer release has written.
    readInstalled(draft);
    const result = await steps(draft);
    await planClients(draft, { agentsOnly: true });
    return result;
  });
}

export const hireMember = defineOperation(
  z.object({
    name: z.optional(z.string()),
    role: z.string(),
    human: z.optional(z.boolean()),
    universe: z.optional(z.string()),
  }),
  (workspace, hire): Promise<Member> =>
    changeTeam(workspace, { message: `Hire ${hire.name ?? hire.role}` }, async (draft) => {
      const { scanRepository } = await import('../team/discovery/scan-repository.ts');
      return planHire(draft, hire, hire.human ? undefined : scanRepository(workspace.root));
    }),
);

export const renameMember = defineOperation(
  z.object({ name: z.string(), to: z.string() }),
  (workspace, { name, to }): Promise<Member> =>
    changeTeam(workspace, { message: `Rename ${name} to ${to}`, ...ONLY_MOVES }, (draft) =>
      planRename(draft, name, to),
    ),
);

export const retireMember = defineOperation(
  z.object({ name: z.string(), successor: z.optional(z.string()) }),
  (workspace, { name, successor }): Promise<Retirement> =>
    changeTeam(workspace, { message: `Retire ${name}`, ...ONLY_MOVES }, (draft) =>
      planRetirement(draft, name, successor),
    ),
);

export const addRoutingRule = defineOperation(
  z.object({ subject: z.string(), owners: z.array(z.string()), examples: z.optional(z.string()) }),
  (workspace, rule): Promise<WrittenRule> =>
    changeTeam(workspace, { message: `Route ${rule.subject}` }, (draft) => planRoutingRule(draft, rule)),
);

export const setCopilot = defineOperation(
  z.object({ member: z._default(z.boolean(), true), autoAssign: z.optional(z.boolean()) }),
  (workspace, { member, autoAssign }): Promise<{ member: boolean; autoAssign: boolean }> => {
    if (!member && autoAssign)
      throw new UsageError('@copilot cannot be assigned issues while it is off the team.');
    return changeTeam(workspace, { message: `${member ? 'Add' : 'Remove'} @copilot` }, async (draft) => {
      await (member ? planCopilotMember(draft, autoAssign) : planCopilotRemoval(draft));
      await (member ? planCopilotInstructions(draft) : planCopilotInstructionsRemoval(draft));
      return { member, autoAssign: autoAssigns(plainText(await draft.state.read('team.md'))) };
    });
  },
);

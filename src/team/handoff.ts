import * as z from 'zod/mini';
import { MissingError, UsageError } from '../errors.ts';
import { planClearWaiting, planWaiting, readWaiting, type Waiting } from '../memory/waiting.ts';
import { defineOperation } from '../operation.ts';
import { change } from '../transaction/change.ts';
import { memberCalled } from './matching/named.ts';
import { USER } from './reviews/authority.ts';
import { readRoster, type Member } from './roster.ts';

/** Records work that waits for a person. Status and briefings list it, with its age, until it is cleared. */
export const handOff = defineOperation(
  z.object({
    title: z.string().check(z.regex(/\S/, 'must say what is needed')),
    to: z.optional(z.string()),
    by: z.optional(z.string()),
    details: z.optional(z.string()),
  }),
  (workspace, { to, ...request }): Promise<Waiting> =>
    change(workspace, { message: `Hand off: ${request.title}`, agent: request.by }, async (draft) =>
      planWaiting(draft, { ...request, human: personCalled(await readRoster(draft.state), to ?? USER) }),
    ),
);

export const listHandoffs = defineOperation(z.object({}), async (workspace): Promise<Waiting[]> =>
  readWaiting(await workspace.state.snapshot()),
);

export const clearHandoff = defineOperation(
  z.object({ id: z.string() }),
  (workspace, { id }): Promise<Waiting> =>
    change(workspace, { message: `Clear the handoff ${id}` }, (draft) => planClearWaiting(draft, id)),
);

function personCalled(roster: Member[], name: string): string {
  if (name.trim().toLowerCase() === USER) return 'the user';
  const member = memberCalled(roster, name);
  if (member?.kind === 'human') return member.name;
  if (member)
    throw new UsageError(`${member.name} is not a person. Use "squad route" to give work to an agent.`);
  throw new MissingError(
    `"${name}" is not on the team. Add them with "squad cast --human --name NAME --role ROLE", or hand it to "user".`,
  );
}

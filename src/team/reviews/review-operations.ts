import * as z from 'zod/mini';
import type { Snapshot } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { MissingError, RefusedError } from '../../errors.ts';
import { defineOperation } from '../../operation.ts';
import { change } from '../../transaction/change.ts';
import { readCeremonies, type Ceremony } from '../ceremonies.ts';
import { dueCeremonies } from '../due-ceremonies.ts';
import {
  escalationOf,
  isLockedOut,
  readReviews,
  reviewOf,
  revisersOf,
  type TaskReview,
} from '../lockouts.ts';
import { oneLine } from '../markdown/lines.ts';
import { readRoster, requireMember, type Member } from '../roster.ts';
import { rankOf, requirePerson, requireReviewer, USER } from './authority.ts';
import { planEvent, readEvents, type TaskEvent } from './task-log.ts';

export interface ReviewStatus extends TaskReview {
  /** The authors who may not work on the task. */
  lockedOut: string[];
  /** Who could revise it, best first. */
  revisers: string[];
  /** Set when there is no one: what the user can do. */
  escalation?: string;
  ceremonies: string[];
}

const task = z.string().check(z.maxLength(200));
const reason = z.optional(z.string());

export const lockoutStatus = defineOperation(
  z.object({ task: z.optional(task) }),
  async (workspace, input): Promise<ReviewStatus[]> => {
    const snapshot = await workspace.state.snapshot();
    const [reviews, roster, ceremonies] = await Promise.all([
      readReviews(snapshot, input.task),
      readRoster(snapshot),
      readCeremonies(snapshot),
    ]);
    return Promise.all(reviews.map((review) => statusOf(snapshot, review.task, roster, ceremonies)));
  },
);

export const rejectWork = defineOperation(
  z.object({ task, author: z.string(), by: z.string(), reason }),
  (workspace, input): Promise<ReviewStatus> =>
    record(workspace, input, 'reject', (roster) => {
      const [author, reviewer] = [requireMember(roster, input.author), requireReviewer(roster, input.by)];
      if (author.name === reviewer.name)
        throw new RefusedError(`${author.name} cannot review their own work.`);
      return { member: author.name, by: reviewer.name };
    }),
);

export const approveWork = defineOperation(
  z.object({ task, by: z.optional(z.string()), reason }),
  (workspace, input): Promise<ReviewStatus> =>
    record(workspace, input, 'approve', (roster, { lockouts, revision }) => {
      const { name, rank } = requireReviewer(roster, input.by ?? USER);
      if (lockouts.some(({ author }) => author === name) || revision?.member === name)
        throw new RefusedError(`${name} worked on ${input.task}, and cannot approve it.`);
      const lifted = lockouts.filter(({ by }) => by === name || rankOf(roster, by) < rank);
      if (lockouts.length > 0 && lifted.length === 0)
        throw new RefusedError(
          `${name} cannot lift a rejection by ${lockouts[0]!.by}. Ask ${lockouts[0]!.by} or the user.`,
        );
      return { by: name, settles: lifted.map(({ id }) => id) };
    }),
);

/** The user unlocks one member, or everyone. */
export const overrideLockout = defineOperation(
  z.object({ task, member: z.optional(z.string()), by: z.optional(z.string()), reason }),
  (workspace, input): Promise<ReviewStatus> =>
    record(workspace, input, 'override', (roster, { lockouts }) => {
      const member = input.member === undefined ? undefined : requireMember(roster, input.member).name;
      const lifted = lockouts.filter(({ author }) => !member || author === member);
      if (lifted.length === 0)
        throw new MissingError(
          `${member ? `${member} is not` : 'No one is'} locked out of ${input.task}. See "squad lockout status".`,
        );
      return {
        member,
        by: requirePerson(roster, input.by ?? USER).name,
        settles: lifted.map(({ id }) => id),
      };
    }),
);

export const assignRevision = revisionOperation('assign');
export const submitRevision = revisionOperation('submit');

function revisionOperation(type: 'assign' | 'submit') {
  return defineOperation(
    z.object({ task, member: z.string(), reason }),
    (workspace, input): Promise<ReviewStatus> =>
      record(workspace, input, type, (roster, { lockouts }) => {
        const member = requireMember(roster, input.member);
        if (lockouts.length === 0)
          throw new MissingError(`${input.task} has no rejection to revise. See "squad lockout status".`);
        if (isLockedOut(lockouts, member))
          throw new RefusedError(
            `${member.name} is locked out of ${input.task}. Someone else revises it, unless the user runs "squad lockout override".`,
          );
        return { member: member.name };
      }),
  );
}

function record(
  workspace: Workspace,
  input: { task: string; by?: string; reason?: string },
  type: TaskEvent['type'],
  decide: (roster: Member[], review: TaskReview) => Pick<TaskEvent, 'member' | 'by' | 'settles'>,
): Promise<ReviewStatus> {
  const name = oneLine(input.task);
  return change(workspace, { message: `Review of ${name}: ${type}`, agent: input.by }, async (draft) => {
    const roster = await readRoster(draft.state);
    const fields = decide(roster, reviewOf(name, await readEvents(draft.state, name), roster));
    planEvent(draft, { type, task: name, ...fields, reason: input.reason });
    return statusOf(draft.state, name, roster, await readCeremonies(draft.state));
  });
}

async function statusOf(
  snapshot: Snapshot,
  name: string,
  roster: Member[],
  ceremonies: Ceremony[],
): Promise<ReviewStatus> {
  const events = await readEvents(snapshot, name);
  const review = reviewOf(name, events, roster);
  const locked = review.lockouts.length > 0;
  const revisers = locked ? revisersOf(roster, review.lockouts).map((member) => member.name) : [];
  return {
    ...review,
    lockedOut: [...new Set(review.lockouts.map(({ author }) => author))],
    revisers,
    escalation: locked && revisers.length === 0 && !review.revision ? escalationOf(name) : undefined,
    ceremonies: dueCeremonies(ceremonies, { text: '', agents: 1, events }).map((ceremony) => ceremony.name),
  };
}

import * as z from 'zod/mini';
import { UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { readCeremonies, requireCeremony } from './ceremonies.ts';
import { dueCeremonies } from './due-ceremonies.ts';
import { escalationOf, isLockedOut, reviewOf, revisersOf, type TaskReview } from './lockouts.ts';
import type { Choice } from './matching/choice.ts';
import { chooseMembers } from './matching/choose-members.ts';
import { unknownAddressees } from './matching/unknown-addressees.ts';
import { modelOf } from './model.ts';
import { readEvents } from './reviews/task-log.ts';
import { findMember, readRoster, type Member } from './roster.ts';

export interface Route {
  /** Names, best first. Empty when the user has to decide. */
  agents: string[];
  strategy: Choice['strategy'] | 'reassign' | 'escalate';
  /** The coordinator may lower it. */
  mode: 'Standard' | 'Full';
  /** The first agent's model, or `auto`. */
  model: string;
  models: Record<string, string>;
  /** The names of the ceremonies that are due. */
  ceremonies: string[];
  /** Those of `agents` who are people. They are never spawned: hand the work to them. */
  humans: string[];
  lockedOut: string[];
  reason: string;
}

/** A request's first pages say who it is for, and a pasted log after them only adds noise. */
const MAX_ROUTED_LENGTH = 8000;

export const route = defineOperation(
  z.object({
    text: z._default(z.string(), '').check(z.describe('The request, in the words of the user')),
    files: z._default(z.array(z.string()), []).check(z.describe('Paths that the work touches')),
    labels: z._default(z.array(z.string()), []).check(z.describe("The issue's labels")),
    task: z.optional(z.string().check(z.describe('An issue number or short name, to honour its lockouts'))),
    skip: z._default(z.array(z.string()), []).check(z.describe('Ceremonies that the user wants left out')),
  }),
  async (workspace, { files, labels, skip, ...input }): Promise<Route> => {
    const text = input.text.slice(0, MAX_ROUTED_LENGTH).normalize('NFC').trim();
    const task = input.task ?? /(?<![\w&/])#\d+\b/.exec(text)?.[0];
    if (!text && !task && files.length + labels.length === 0)
      throw new UsageError('There is nothing to route. Describe the work, or give a file or a label.');
    const snapshot = await workspace.state.snapshot();
    const [roster, ceremonies, events] = await Promise.all([
      readRoster(snapshot),
      readCeremonies(snapshot),
      task === undefined ? [] : readEvents(snapshot, task),
    ]);
    const review = reviewOf(task ?? '', events, roster);
    const choice = await chooseMembers({ workspace, snapshot, roster, text, files, labels });
    const { members, strategy, reason } = honourLockouts(choice, review, roster);

    const agents = members.filter(({ kind }) => kind === 'agent');
    const models = await Promise.all(
      agents.map(async (agent) => [agent.name, await modelOf(workspace, snapshot, agent)] as const),
    );
    const skipped = skip.map((name) => requireCeremony(ceremonies, name));
    const due = dueCeremonies(ceremonies, {
      text: [text, ...files, ...labels].join(' '),
      agents: agents.length,
      events,
    });
    return {
      agents: members.map(({ name }) => name),
      strategy,
      mode: agents.length > 1 ? 'Full' : 'Standard',
      model: models[0]?.[1] ?? 'auto',
      models: Object.fromEntries(models),
      ceremonies: due.filter((ceremony) => !skipped.includes(ceremony)).map(({ name }) => name),
      humans: members.filter(({ kind }) => kind === 'human').map(({ name }) => name),
      lockedOut: [...new Set(review.lockouts.map(({ author }) => author))],
      reason: [...unknownAddressees(text, roster), reason].join(' '),
    };
  },
);

function honourLockouts(
  choice: Choice,
  { task, lockouts, revision }: TaskReview,
  roster: Member[],
): Pick<Route, 'strategy' | 'reason'> & { members: Member[] } {
  if (lockouts.length === 0) return choice;
  const locked = choice.members.filter((member) => isLockedOut(lockouts, member));
  const free = choice.members.filter((member) => !locked.includes(member));
  const assigned = revision && findMember(roster, revision.member);
  const explicit = ['named', 'label', 'team'].includes(choice.strategy);
  // Work that no rule claims would go to the Lead, who may be the very one that rejected it.
  const needsReviser =
    choice.strategy === 'lead' || free.length === 0 || (assigned && !explicit && !revision.submitted);
  const authors = [...new Set(lockouts.map(({ author }) => author))].join(', ');
  const note = `Locked out of ${task}: ${authors}.`;
  if (!needsReviser) return { ...choice, members: free, reason: `${choice.reason} ${note}` };
  const reviser =
    assigned && !isLockedOut(lockouts, assigned) ? assigned : revisersOf(roster, lockouts, choice.others)[0];
  if (!reviser) return { members: [], strategy: 'escalate', reason: `${note} ${escalationOf(task)}` };
  return { members: [reviser], strategy: 'reassign', reason: `${note} ${reviser.name} takes the revision.` };
}

import type { Snapshot } from '../backends/snapshot.ts';
import { readEvents, settledBy, taskFolder, type TaskEvent } from './reviews/task-log.ts';
import { isSupport, leadOf, roleIdOf, workingAgents } from './roles.ts';
import { findMember, readRoster, type Member } from './roster.ts';

/** A rejection that stands. Its author may not work on the task. */
export interface Lockout {
  id: string;
  task: string;
  author: string;
  by: string;
  reason?: string;
  at: string;
}

export interface TaskReview {
  task: string;
  lockouts: Lockout[];
  /** Who was asked to revise the work, or has handed a revision in. */
  revision?: { member: string; submitted: boolean };
}

/** The tasks that have a lockout. */
export async function readReviews(snapshot: Snapshot, task?: string): Promise<TaskReview[]> {
  const events = await readEvents(snapshot, task);
  if (events.length === 0) return [];
  const roster = await readRoster(snapshot);
  const byTask = Map.groupBy(events, (event) => taskFolder(event.task));
  return Array.from(byTask.values(), (own) => reviewOf(own[0]!.task, own, roster)).filter(
    ({ lockouts }) => lockouts.length > 0,
  );
}

export function reviewOf(task: string, events: readonly TaskEvent[], roster: readonly Member[]): TaskReview {
  const nameNow = (name = ''): string => {
    for (const { type, by, member } of events)
      if (type === 'rename' && by === name && !findMember(roster, name)) name = member ?? name;
    return findMember(roster, name)?.name ?? name;
  };
  const lifted = settledBy(events, 'approve', 'override');
  const lockouts = events
    .filter(({ type, id }) => type === 'reject' && !lifted.has(id))
    .map(({ id, member, by, reason, at }) => ({
      id,
      task,
      author: nameNow(member),
      by: nameNow(by),
      reason,
      at,
    }));
  const last = events.findLast(({ type }) => ['reject', 'approve', 'assign', 'submit'].includes(type));
  const revising = last?.type === 'assign' || last?.type === 'submit';
  const revision = revising ? { member: nameNow(last.member), submitted: last.type === 'submit' } : undefined;
  return { task, lockouts, revision };
}

export function isLockedOut(lockouts: readonly Lockout[], { name }: Member): boolean {
  return lockouts.some(({ author }) => author === name);
}

/**
 * Who can revise rejected work, best first: `suited` members, the authors' peers, the developers, the Lead.
 * Whoever rejected it is left out, so that the revision still has a reviewer.
 */
export function revisersOf(
  roster: readonly Member[],
  lockouts: readonly Lockout[],
  suited: readonly Member[] = [],
): Member[] {
  const { agents, roles, fallbacks } = staffOf(roster);
  const authorRoles = new Set(lockouts.map(({ author }) => roles.get(author)));
  const involved = new Set(lockouts.flatMap(({ author, by }) => [author, by]));
  const ranked = [
    ...suited.filter((member) => member.kind === 'agent' && !isSupport(member)),
    ...agents.filter(({ name }) => authorRoles.has(roles.get(name))),
    ...fallbacks,
  ];
  return [...new Set(ranked)].filter(({ name }) => !involved.has(name));
}

interface Staff {
  agents: Member[];
  /** By the member's name. */
  roles: Map<string, string>;
  /** The developers, then the Lead. */
  fallbacks: Member[];
}

const staffs = new WeakMap<readonly Member[], Staff>();

/** Recognising every member's role is slow, so it is done once for all the tasks of a listing. */
function staffOf(roster: readonly Member[]): Staff {
  return staffs.getOrInsertComputed(roster, () => {
    const [agents, lead] = [workingAgents(roster), leadOf(roster)];
    const roles = new Map(roster.map(({ name, role }) => [name, roleIdOf(role) ?? role.toLowerCase()]));
    const developers = agents.filter(({ name }) =>
      ['developer', 'backend', 'frontend'].includes(roles.get(name)!),
    );
    return { agents, roles, fallbacks: lead ? [...developers, lead] : developers };
  });
}

export function escalationOf(task: string): string {
  return `Everyone who could do this is locked out of ${task}, or reviews it. The user decides: fix it by hand, unlock someone with guidance ("squad lockout override"), or close it as won't fix.`;
}

import * as z from 'zod/mini';
import { UsageError } from '../../errors.ts';
import { describeWaiting } from '../../memory/waiting.ts';
import {
  addCeremony,
  enableCeremony,
  listCeremonies,
  runCeremony,
  skipCeremony,
} from '../../team/ceremony-operations.ts';
import { clearHandoff, handOff, listHandoffs } from '../../team/handoff.ts';
import { listMembers } from '../../team/list-team.ts';
import { describeReview, describeReviews } from '../../team/reviews/describe-review.ts';
import {
  approveWork,
  assignRevision,
  lockoutStatus,
  overrideLockout,
  rejectWork,
  submitRevision,
} from '../../team/reviews/review-operations.ts';
import { route } from '../../team/route.ts';
import { defineTool } from '../tool.ts';

const text = (description: string) => z.optional(z.string().check(z.describe(description)));

/** Which fields an action needs is for its operation to check, and to say. */
const unchecked = (input: object): never => input as never;

export default [
  defineTool({
    name: 'squad_route',
    description:
      'Choose who takes a piece of work. Gives the agents, mode, model, the ceremonies that are due, and the reason.',
    input: route.input,
    readOnly: true,
    run: async (workspace, input) => JSON.stringify(await route(workspace, input)),
  }),
  defineTool({
    name: 'squad_roster',
    description: "List the team's members: agents, people and @copilot.",
    input: z.object({}),
    readOnly: true,
    async run(workspace) {
      const members = (await listMembers(workspace)).filter(({ active }) => active);
      return (
        members.map(({ name, role, kind }) => `${name}: ${role} (${kind})`).join('\n') ||
        'Nobody has been hired yet.'
      );
    },
  }),
  defineTool({
    name: 'squad_cast',
    description: 'Hire, rename or retire a member, once the user has agreed.',
    input: z.object({
      action: z._default(z.enum(['hire', 'rename', 'retire']), 'hire'),
      name: text('The member. When hiring an agent, leave it out to have one cast'),
      role: text('hire: the role'),
      human: z.optional(z.boolean().check(z.describe('hire: a person, not an agent'))),
      to: text('rename: the new name'),
      successor: text('retire: who takes over their routing rules'),
    }),
    async run(workspace, { action, ...input }) {
      const { hireMember, renameMember, retireMember } = await import('../../upgrade/team-changes.ts');
      if (action === 'retire')
        return `${(await retireMember(workspace, unchecked(input))).member.name} has retired.`;
      const { name, role } = await (action === 'hire' ? hireMember : renameMember)(
        workspace,
        unchecked(input),
      );
      return `${name} is on the team as ${role}.`;
    },
  }),
  defineTool({
    name: 'squad_lockout',
    description:
      "Record a review's verdict, or see who is locked out. A rejection locks the author out of that task. Override only when the user says so.",
    input: z.object({
      action: z.enum(['reject', 'approve', 'override', 'assign', 'submit', 'status']),
      task: text('An issue number or short name; optional for status'),
      author: text('reject, submit: who did the work. override: whom to unlock. assign: who revises it'),
      by: text('reject, approve: the reviewer, or "user"'),
      reason: text('Why'),
    }),
    async run(workspace, { action, ...input }) {
      if (action === 'status') return describeReviews(await lockoutStatus(workspace, input));
      // On the command line a missing reviewer is the user. An agent has to say so.
      if (action === 'approve' && !input.by) throw new UsageError('Say who approved it, with "by".');
      const operations = {
        reject: rejectWork,
        approve: approveWork,
        override: overrideLockout,
        assign: assignRevision,
        submit: submitRevision,
      };
      return describeReview(
        await operations[action](workspace, unchecked({ ...input, member: input.author })),
      );
    },
  }),
  defineTool({
    name: 'squad_ceremony',
    description:
      "Run a ceremony, which gives its facilitator, participants and agenda; skip one for a task; or manage the team's list.",
    input: z.object({
      action: z._default(z.enum(['run', 'skip', 'list', 'add', 'enable', 'disable']), 'run'),
      name: text('The ceremony'),
      task: text('run, skip: the task, for which it is then no longer due'),
      topic: text('run: what it is about'),
      agents: z.optional(z.array(z.string()).check(z.describe('run: the members whom it concerns'))),
      condition: text('add: words in a request that make it due'),
      agenda: z.optional(z.array(z.string()).check(z.describe('add: the items'))),
    }),
    async run(workspace, { action, ...input }) {
      if (action === 'run') return (await runCeremony(workspace, unchecked(input))).text;
      if (action === 'list') return JSON.stringify(await listCeremonies(workspace));
      const operation = {
        skip: skipCeremony,
        add: addCeremony,
        enable: enableCeremony,
        disable: enableCeremony,
      }[action];
      const { name } = await operation(workspace, unchecked({ ...input, enabled: action !== 'disable' }));
      return `Done: ${action} ${name}.`;
    },
  }),
  defineTool({
    name: 'squad_handoff',
    description: 'Record work that waits for a person, list it, or clear it once they have answered.',
    input: z.object({
      action: z._default(z.enum(['add', 'list', 'clear']), 'add'),
      title: text('add: what is needed'),
      to: text('add: a human member; by default the user'),
      by: text('add: who is asking'),
      details: text('add: what they need to know'),
      id: text('clear: the id that add or list gave'),
    }),
    async run(workspace, { action, ...input }) {
      if (action === 'add') return describeWaiting(await handOff(workspace, unchecked(input)));
      if (action === 'clear') return `Cleared: ${(await clearHandoff(workspace, unchecked(input))).title}`;
      return (
        (await listHandoffs(workspace)).map(describeWaiting).join('\n') || 'Nothing is waiting for a person.'
      );
    },
  }),
];

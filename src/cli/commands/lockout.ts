import { describeReview, describeReviews } from '../../team/reviews/describe-review.ts';
import {
  approveWork,
  assignRevision,
  lockoutStatus,
  overrideLockout,
  rejectWork,
  submitRevision,
  type ReviewStatus,
} from '../../team/reviews/review-operations.ts';
import { defineCommand, type Report } from '../command.ts';
import { requiredOption } from '../parse-arguments.ts';

const reason = { value: 'TEXT', help: 'Why, for whoever works on it next' };

function report(status: ReviewStatus): Report {
  return { data: status, text: describeReview(status) };
}

export default [
  defineCommand({
    name: 'lockout reject',
    args: '<task>',
    summary: 'Reject work, and lock its author out of that task',
    example: 'squad lockout reject 42 --author Backend --by Lead --reason "No input checks"',
    options: {
      author: { value: 'NAME', help: 'Who did the work' },
      by: { value: 'NAME', help: 'The reviewer, or "user"' },
      reason,
    },
    writes: true,
    async run({ args: [task], options, open }) {
      const [author, by] = [requiredOption('author', options.author), requiredOption('by', options.by)];
      return report(await rejectWork(await open(), { task: task!, author, by, reason: options.reason }));
    },
  }),
  defineCommand({
    name: 'lockout approve',
    args: '<task>',
    summary: 'Approve the work, which unlocks its authors',
    example: 'squad lockout approve 42 --by Lead',
    options: { by: { value: 'NAME', help: 'The reviewer; by default you' }, reason },
    writes: true,
    run: async ({ args: [task], options, open }) =>
      report(await approveWork(await open(), { task: task!, ...options })),
  }),
  defineCommand({
    name: 'lockout override',
    args: '<task> [member]',
    summary: 'Unlock one member, or everyone, on your own authority',
    example: 'squad lockout override 42 --author Backend --reason "I gave better guidance"',
    options: {
      author: { value: 'NAME', help: 'Whom to unlock; by default everyone' },
      by: { value: 'NAME', help: 'The person who decided; by default you' },
      reason,
    },
    writes: true,
    run: async ({ args: [task, member], options, open }) =>
      report(
        await overrideLockout(await open(), { ...options, task: task!, member: member ?? options.author }),
      ),
  }),
  defineCommand({
    name: 'lockout assign',
    args: '<task>',
    summary: 'Choose who revises rejected work',
    example: 'squad lockout assign 42 --to Core',
    options: { to: { value: 'NAME', help: 'A member who is not locked out' } },
    writes: true,
    run: async ({ args: [task], options, open }) =>
      report(await assignRevision(await open(), { task: task!, member: requiredOption('to', options.to) })),
  }),
  defineCommand({
    name: 'lockout submit',
    args: '<task>',
    summary: 'Hand a revision in for review; refused if its author is locked out',
    example: 'squad lockout submit 42 --author Core',
    options: { author: { value: 'NAME', help: 'Who revised the work' } },
    writes: true,
    run: async ({ args: [task], options, open }) =>
      report(
        await submitRevision(await open(), { task: task!, member: requiredOption('author', options.author) }),
      ),
  }),
  defineCommand({
    name: 'lockout status',
    args: '[task]',
    summary: 'Show who is locked out of what, and who can revise it',
    example: 'squad lockout status',
    async run({ args: [task], open }) {
      const reviews = await lockoutStatus(await open(), { task });
      return { data: reviews, text: describeReviews(reviews) };
    },
  }),
];

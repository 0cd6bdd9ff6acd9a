import type { ReviewStatus } from './review-operations.ts';

export function describeReview({
  task,
  lockouts,
  revision,
  revisers,
  escalation,
  ceremonies,
}: ReviewStatus): string {
  if (lockouts.length === 0) return `${task}: no one is locked out.`;
  const lines = [
    ...lockouts.map(
      ({ author, by, at, reason }) =>
        `${author} is locked out; rejected by ${by} on ${at.slice(0, 10)}${reason ? `: ${reason}` : '.'}`,
    ),
    revision
      ? `${revision.member} ${revision.submitted ? 'has submitted a revision for review' : 'is revising it'}.`
      : (escalation ?? `Can revise it: ${revisers.join(', ')}.`),
    ...ceremonies.map((name) => `Due: ${name}.`),
  ];
  return [`${task}:`, ...lines].join('\n  ');
}

export function describeReviews(reviews: ReviewStatus[]): string {
  return reviews.map(describeReview).join('\n') || 'No one is locked out.';
}

import { plural } from '../text.ts';
import type { BackendMove } from '../upgrade/move-backend.ts';

/** What moved, and what to push next. */
export function describeMove({ to, moved, keys, refs }: BackendMove): string {
  if (!moved) return `Memory is on the ${to} backend already.`;
  const pushed = refs.map((ref) => ref.replace('refs/heads/', '')).join(' and ');
  return [
    `Moved ${plural(keys, 'memory file')} to the ${to} backend.`,
    // A plain push of the state is rejected where a teammate has written since, and is neither signed nor screened.
    `To share it, run "squad sync", which pushes ${pushed}, then push the commit that has the move.`,
    to === 'local'
      ? 'Every teammate needs to run "squad sync" after pulling, to bring over what they have not shared yet.'
      : 'Every teammate needs this release of Squad to read it.',
    '"squad undo" takes the move back.',
  ].join('\n');
}

import { plural } from '../text.ts';
import type { BackendMove } from '../upgrade/move-backend.ts';

/** What moved, and what to push next. */
export function describeMove({ to, moved, keys, refs }: BackendMove): string {
  if (!moved) return `Memory is on the ${to} backend already.`;
  const pushed = refs.map((ref) => ref.replace('refs/heads/', '')).join(' ');
  return [
    `Moved ${plural(keys, 'memory file')} to the ${to} backend.`,
    `Share it with: git push origin HEAD ${pushed}`,
    'Every teammate needs this release of Squad to read it. "squad undo" takes the move back.',
  ].join('\n');
}

import { mergeContent } from '../merge/merge-content.ts';
import { sameBytes } from '../text.ts';
import type { Edit } from './plan.ts';

/** What an edit gives when it is made to `current`, which others may have changed. Making it twice changes nothing. */
export function reconcile(
  key: string,
  { before, after }: Edit,
  current: Buffer | undefined,
): { content: Buffer | undefined; clean: boolean } {
  if (sameBytes(current, before) || sameBytes(current, after)) return { content: after, clean: true };
  const { content, conflicts } = mergeContent(key, before, current, after);
  // Where one file cannot hold both versions, the later write stays.
  return {
    content: conflicts.some(({ displaced }) => displaced) ? current : content,
    clean: conflicts.length === 0,
  };
}

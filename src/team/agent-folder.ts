import { classOf } from '../backends/ownership.ts';
import { RefusedError } from '../errors.ts';
import { mergeContent } from '../merge/merge-content.ts';
import type { Draft } from '../transaction/draft.ts';

export function alumniFolder(id: string): string {
  return `agents/_alumni/${id}`;
}

/**
 * Moves an agent's files. Memory on a git backend is copied instead: every branch shares it, and those that
 * lack this roster change still look for it in the old place. Memory that is at the target already is merged.
 */
export async function planFolderMove(draft: Draft, from: string, to: string): Promise<void> {
  const { state, authority } = draft;
  for (const { key } of await state.files(from)) {
    const target = to + key.slice(from.length);
    const [content, present] = [(await state.read(key))!, await state.read(target)];
    const isMemory = classOf(key) === 'memory';
    const merged = isMemory && present ? mergeContent(target, undefined, present, content) : undefined;
    if (merged ? merged.conflicts.some(({ displaced }) => displaced) : present && !present.equals(content))
      throw new RefusedError(`${draft.pathOf(target)} exists and differs. Move it away, then try again.`);
    state.write(target, merged?.content ?? content);
    if (!(isMemory && authority.ref)) state.delete(key);
  }
}

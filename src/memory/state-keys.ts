import * as z from 'zod/mini';
import { parseKey, type Key } from '../backends/key.ts';
import { agentsMayWrite } from '../backends/ownership.ts';
import type { Workspace } from '../backends/workspace.ts';
import { MissingError, RefusedError } from '../errors.ts';
import { mergeContent } from '../merge/merge-content.ts';
import { defineOperation } from '../operation.ts';
import { change, type ChangeOptions } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'expected bytes');
const writeInput = z.object({
  key: z.string(),
  content: z.union([z.string(), bytes]),
  agent: z.optional(z.string()),
  allowSecret: z.optional(z.boolean()),
});

export const readState = defineOperation(
  z.object({ key: z.string() }),
  async (workspace, { key }): Promise<Buffer> => {
    const content = await workspace.state.read(key);
    if (!content) throw new MissingError(`State key not found: ${key}`);
    return content;
  },
);

export const listState = defineOperation(
  z.object({ dir: z.optional(z.string()) }),
  (workspace, { dir }): Promise<string[]> => workspace.state.list(dir),
);

export const writeState = defineOperation(
  writeInput,
  async (workspace, { content, ...input }): Promise<void> => {
    const options = optionsFor(workspace, 'Write', input);
    await change(workspace, options, ({ state }) => state.write(options.onlyKey, content));
  },
);

/** Adds no newline of its own. */
export const appendState = defineOperation(
  writeInput,
  async (workspace, { content, ...input }): Promise<void> => {
    const options = optionsFor(workspace, 'Append to', input);
    const { face, dryRun } = workspace.caller;
    // Agents append in bursts. With no journal to keep, waiting appends can share a commit.
    if (face !== 'cli' && !dryRun) return workspace.state.append(options.onlyKey, content, options);
    await change(workspace, options, ({ state }) => state.append(options.onlyKey, content));
  },
);

/** Gives whether the key existed. */
export const deleteState = defineOperation(
  z.omit(writeInput, { content: true }),
  (workspace, input): Promise<boolean> => {
    const options = optionsFor(workspace, 'Delete', input);
    return changeAndForget(workspace, options, async ({ state }) => {
      const existed = await state.exists(options.onlyKey);
      state.delete(options.onlyKey);
      return existed;
    });
  },
);

/** Stores an edit of `base`, merged with whatever was written since. Gives the titles of entries kept in two versions. */
export const editState = defineOperation(
  z.extend(writeInput, { content: bytes, base: z.optional(bytes) }),
  (workspace, { content, base, ...input }): Promise<string[]> => {
    const options = optionsFor(workspace, 'Edit', input);
    const key = options.onlyKey;
    return changeAndForget(workspace, options, async ({ state }) => {
      const merged = mergeContent(
        key,
        base && Buffer.from(base),
        await state.read(key),
        Buffer.from(content),
      );
      if (merged.conflicts.some(({ displaced }) => displaced))
        throw new RefusedError(`${key} was changed meanwhile, and the two versions cannot be merged.`);
      if (merged.content) state.write(key, merged.content);
      return merged.conflicts.map(({ title }) => title);
    });
  },
);

/** For the changes by which people take text out of memory: the search index loses it too. */
async function changeAndForget<T>(
  workspace: Workspace,
  options: ChangeOptions & { onlyKey: Key },
  steps: (draft: Draft) => Promise<T>,
): Promise<T> {
  const result = await change(workspace, options, steps);
  (await import('./search/forget.ts')).eraseFromIndex(workspace, [options.onlyKey]);
  return result;
}

export function optionsFor(
  { caller }: Workspace,
  verb: string,
  input: { key: string; agent?: string; allowSecret?: boolean },
): ChangeOptions & { onlyKey: Key } {
  const key = parseKey(input.key);
  if (caller.face === 'mcp' && !agentsMayWrite(key)) {
    throw new RefusedError(
      `${key} is not mutable state. It is part of the team's definition: edit the file and have it reviewed.`,
    );
  }
  return {
    message: `${verb} ${key}`,
    agent: input.agent ?? /^agents\/([^/]+)\/history/.exec(key)?.[1],
    allowSecret: input.allowSecret && caller.face !== 'mcp',
    onlyKey: key,
  };
}

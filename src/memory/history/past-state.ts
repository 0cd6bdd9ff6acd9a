import * as z from 'zod/mini';
import { parseKey } from '../../backends/key.ts';
import { MissingError } from '../../errors.ts';
import { defineOperation } from '../../operation.ts';
import { sameBytes } from '../../text.ts';
import { change } from '../../transaction/change.ts';
import { optionsFor } from '../state-keys.ts';
import { snapshotAtPoint, timelineOf } from './timeline.ts';

const input = z.object({ key: z.string(), at: z.string() });

/** `at` is a revision or a date. */
export const readStateAt = defineOperation(input, async (workspace, { key, at }): Promise<Buffer> => {
  const content = await (await snapshotAtPoint(await timelineOf(workspace, parseKey(key)), at)).read(key);
  if (!content)
    throw new MissingError(`State key not found: ${key} at ${at}. "squad log ${key}" lists its versions.`);
  return content;
});

/** Writes the old content as a new change, so the history in between stays. Gives whether anything differed. */
export const restoreState = defineOperation(
  z.extend(input, { agent: z.optional(z.string()), allowSecret: z.optional(z.boolean()) }),
  async (workspace, given): Promise<boolean> => {
    const content = await readStateAt(workspace, given);
    const options = {
      ...optionsFor(workspace, 'Restore', given),
      message: `Restore ${given.key} as of ${given.at}`,
    };
    return change(workspace, options, async ({ state }) => {
      const differs = !sameBytes(await state.read(given.key), content);
      state.write(given.key, content);
      return differs;
    });
  },
);

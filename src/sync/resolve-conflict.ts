import * as z from 'zod/mini';
import { parseKey } from '../backends/key.ts';
import { classOf } from '../backends/ownership.ts';
import { MissingError, RefusedError, UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { change } from '../transaction/change.ts';
import { readConflicts, type OpenConflict } from './conflicts.ts';

export const listConflicts = defineOperation(z.object({}), async (workspace): Promise<OpenConflict[]> =>
  readConflicts(await workspace.state.snapshot()),
);

/** Settles a conflict with the file as it stands, or with the version that was set aside. */
export const resolveConflict = defineOperation(
  z.object({ key: z.string(), useOther: z.optional(z.boolean()) }),
  (workspace, input): Promise<OpenConflict> => {
    const key = parseKey(input.key);
    return change(workspace, { message: `Resolve the conflict in ${key}` }, async ({ state }) => {
      const conflict = (await readConflicts(state)).find((open) => open.key === key);
      if (!conflict) throw new MissingError(`${key} has no open conflict. "squad conflicts" lists them.`);
      if (input.useOther) {
        const [other, ...more] = conflict.otherVersions;
        if (!other || more.length > 0)
          throw new UsageError(
            `${key} has ${other ? 'several versions' : 'no version'} set aside. Put it right with "squad state edit ${key}", then resolve it without --use-other.`,
          );
        if (!['memory', 'logs'].includes(classOf(key)))
          throw new RefusedError(`${key} is not memory. Edit the file itself and have it reviewed.`);
        state.write(key, (await state.readKey(other))!);
      }
      for (const record of [...conflict.records, ...conflict.otherVersions]) state.delete(record);
      return conflict;
    });
  },
);

import * as path from 'node:path';
import * as z from 'zod/mini';
import type { Workspace } from '../../backends/workspace.ts';
import { RefusedError } from '../../errors.ts';
import { relativePath } from '../../files.ts';
import { defineOperation } from '../../operation.ts';
import { change } from '../../transaction/change.ts';
import { DEFAULT_INTERVAL, DEFAULT_TIMEOUT } from '../rounds/minutes.ts';

const STARTER = `---
# Set this to true when the prompt below says what you want.
configured: false
# Minutes to wait between cycles, and minutes that one cycle may take.
interval: ${DEFAULT_INTERVAL}
timeout: ${DEFAULT_TIMEOUT}
description: Keep the tests passing
---

Run the project's tests. If one fails, have the member who owns that code fix it on a new branch.
If all pass, change nothing. End with a few lines on what you found and did.
`;

/** Writes a starter loop file, and gives its path. */
export const initLoop = defineOperation(
  z.object({ file: z.optional(z.string()) }),
  (workspace, input): Promise<string> => {
    const file = loopFilePath(workspace, input.file);
    const name = relativePath(workspace.root, file);
    return change(workspace, { message: `Create ${name}` }, ({ files }) => {
      if (files.exists(file))
        throw new RefusedError(`${name} exists already. Edit it, or name another with --file.`);
      files.write(input.file ? file : name, STARTER);
      return name;
    });
  },
);

export function loopFilePath(workspace: Workspace, file: string | undefined): string {
  return file ? path.resolve(file) : path.join(workspace.root, 'loop.md');
}

import * as fs from 'node:fs';
import * as path from 'node:path';
import * as z from 'zod/mini';
import type { Workspace } from '../../backends/workspace.ts';
import { isRunning } from '../../backends/write-lock.ts';
import { BusyError } from '../../errors.ts';
import { readIfPresent, replaceFile } from '../../files.ts';
import { formatJson, parseJson, slugify } from '../../text.ts';

const record = z.object({
  pid: z.int(),
  started: z.string(),
  rounds: z.int(),
  lastRound: z.optional(z.object({ ended: z.string(), failure: z.optional(z.string()) })),
});

export type InstanceRecord = z.infer<typeof record>;

/** The one process that runs a job in this clone, so that a second terminal or a scheduler cannot overlap it. */
export class Instance {
  private readonly file: string;
  private readonly job: string;
  private readonly workspace: Workspace;

  constructor(workspace: Workspace, job: string) {
    this.workspace = workspace;
    this.job = job;
    this.file = path.join(workspace.controlDir, 'run', `${slugify(`${workspace.teamPath} ${job}`)}.json`);
  }

  /** Undefined unless its process is alive. */
  read(): InstanceRecord | undefined {
    const bytes = readIfPresent(this.file);
    const found = bytes && parseJson(this.file, bytes, record);
    // In a container, a restarted job gets the id of the one that was killed.
    return found && found.pid !== process.pid && isRunning(found.pid) ? found : undefined;
  }

  claim(mine: InstanceRecord): Promise<void> {
    return this.workspace.exclusive(async () => {
      const other = this.read();
      if (other)
        throw new BusyError(
          `${this.job} is already running, as process ${other.pid}. Stop that first. If it is not Squad, delete ${this.file}.`,
        );
      this.update(mine);
    });
  }

  update(mine: InstanceRecord): void {
    replaceFile(this.file, formatJson(mine), { flush: true });
  }

  release(): void {
    fs.rmSync(this.file, { force: true });
  }
}

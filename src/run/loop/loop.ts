import * as path from 'node:path';
import * as z from 'zod/mini';
import type { Workspace } from '../../backends/workspace.ts';
import { RefusedError } from '../../errors.ts';
import { relativePath } from '../../files.ts';
import { defineOperation } from '../../operation.ts';
import { change } from '../../transaction/change.ts';
import { chooseAgentCli } from '../choose-agent-cli.ts';
import { monitorInstructions } from '../rounds/monitors.ts';
import { repeatRounds, roundsInput, type RoundsResult } from '../rounds/repeat-rounds.ts';
import { COORDINATOR, runUnattended } from '../rounds/run-unattended.ts';
import { readLoopFile, STARTER_LOOP_FILE } from './loop-file.ts';

const fileInput = { file: z.optional(z.string()) };

/** Gives the prompt in `loop.md` to the agent CLI, cycle after cycle, until `signal` fires. */
export const loop = defineOperation(
  z.extend(roundsInput, fileInput),
  async (workspace, input): Promise<RoundsResult> => {
    const { signal = new AbortController().signal, report = () => {} } = input;
    const file = pathOf(workspace, input.file);
    const name = relativePath(workspace.root, file);
    let settings = await readLoopFile(file);
    const monitors = await monitorInstructions(workspace, input);
    const cli = chooseAgentCli(workspace, 'unattended', input);
    const interval = (): number => input.interval ?? settings.interval;

    const schedule = { ...input, job: `squad loop (${name})`, interval, signal, report };
    return repeatRounds(workspace, schedule, async (number) => {
      settings = await readLoopFile(file);
      const task = settings.description ?? name;
      report(`Cycle ${number}: ${task}`);
      await runUnattended(
        workspace,
        { cli, timeout: input.timeout ?? settings.timeout, signal, report },
        {
          agent: COORDINATOR,
          speaker: cli.name,
          task,
          reason: `Cycle ${number} of ${name}`,
          mode: 'Loop',
          prompt: monitors ? `${settings.prompt}\n\n${monitors}` : settings.prompt,
          cwd: workspace.root,
        },
      );
      report(`Cycle ${number} is done.`);
    });
  },
);

/** Writes a starter loop file, and gives its path. */
export const initLoop = defineOperation(z.object(fileInput), (workspace, input): Promise<string> => {
  const file = pathOf(workspace, input.file);
  const name = relativePath(workspace.root, file);
  return change(workspace, { message: `Create ${name}` }, ({ files }) => {
    if (files.exists(file))
      throw new RefusedError(`${name} exists already. Edit it, or name another with --file.`);
    files.write(input.file ? file : name, STARTER_LOOP_FILE);
    return name;
  });
});

function pathOf(workspace: Workspace, file: string | undefined): string {
  return file ? path.resolve(file) : path.join(workspace.root, 'loop.md');
}

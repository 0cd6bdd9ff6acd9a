import * as z from 'zod/mini';
import { relativePath } from '../../files.ts';
import { defineOperation } from '../../operation.ts';
import { chooseAgentCli } from '../choose-agent-cli.ts';
import { monitorInstructions } from '../rounds/monitors.ts';
import { repeatRounds, roundsInput, type RoundsResult } from '../rounds/repeat-rounds.ts';
import { COORDINATOR, runUnattended } from '../rounds/run-unattended.ts';
import { loopFilePath } from './init-loop.ts';
import { readLoopFile } from './loop-file.ts';

/** Gives the prompt in `loop.md` to the agent CLI, cycle after cycle, until `signal` fires. */
export const loop = defineOperation(
  z.extend(roundsInput, { file: z.optional(z.string()) }),
  async (workspace, input): Promise<RoundsResult> => {
    const { signal = new AbortController().signal, report = () => {} } = input;
    const file = loopFilePath(workspace, input.file);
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

import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import type { Workspace } from '../../backends/workspace.ts';
import { messageOf } from '../../errors.ts';
import { sync } from '../../sync/sync.ts';
import { Instance, type InstanceRecord } from './instance.ts';
import { minutes, toMilliseconds } from './minutes.ts';

const PULL_TIMEOUT_MS = 120_000;

const callback = <T>(): z.ZodMiniOptional<z.ZodMiniCustom<T, T>> =>
  z.optional(z.custom<T>((value) => typeof value === 'function'));

/** The input that `loop` and `triage` share. */
export const roundsInput = z.object({
  interval: z.optional(minutes),
  timeout: z.optional(minutes),
  once: z.optional(z.boolean()),
  agentCmd: z.optional(z.string()),
  copilotFlags: z.optional(z.string()),
  selfPull: z.optional(z.boolean()),
  monitorEmail: z.optional(z.boolean()),
  monitorTeams: z.optional(z.boolean()),
  signal: z.optional(z.instanceof(AbortSignal)),
  /** Gets each line of progress. An agent's own output comes with its name. */
  report: callback<Report>(),
});

export type Report = (line: string, speaker?: string) => void;

export interface Schedule {
  job: string;
  /** Minutes to wait, asked after each round. */
  interval(): number;
  once?: boolean;
  selfPull?: boolean;
  signal: AbortSignal;
  report: Report;
}

export interface RoundsResult {
  rounds: number;
  failed: number;
}

/** Runs `round` again and again, one at a time, syncing state around each. A round that throws is reported, and the next one runs. */
export async function repeatRounds(
  workspace: Workspace,
  schedule: Schedule,
  round: (number: number) => Promise<void>,
): Promise<RoundsResult> {
  const { signal, report } = schedule;
  const instance = new Instance(workspace, schedule.job);
  const record: InstanceRecord = { pid: process.pid, started: new Date().toISOString(), rounds: 0 };
  const attempt = async (what: string, step: () => Promise<unknown>): Promise<string | undefined> => {
    try {
      if (!signal.aborted) await step();
      return undefined;
    } catch (error) {
      if (signal.aborted) return undefined;
      workspace.caller.warn(`${what} failed: ${messageOf(error)}`);
      return messageOf(error);
    }
  };
  // Quiet, as for hooks: it never publishes state for the first time.
  const syncState = (): Promise<unknown> =>
    attempt('Sync', async () => workspace.git && sync(workspace, { quiet: true }));

  let failed = 0;
  await instance.claim(record);
  try {
    while (!signal.aborted) {
      const number = ++record.rounds;
      if (schedule.selfPull) await attempt('The pull', () => pull(workspace));
      await syncState();
      const failure = await attempt(`Cycle ${number}`, () => round(number));
      await syncState();
      if (failure !== undefined) failed++;
      instance.update({ ...record, lastRound: { ended: new Date().toISOString(), failure } });
      if (schedule.once || signal.aborted) break;
      report(`Next cycle in ${schedule.interval()} min. Ctrl+C stops.`);
      await attempt('The wait', () => sleep(toMilliseconds(schedule.interval()), undefined, { signal }));
    }
  } finally {
    instance.release();
  }
  return { rounds: record.rounds, failed };
}

/** Fast-forward only: nobody is there to settle a conflict. */
function pull(workspace: Workspace): Promise<string> {
  return workspace
    .requireGit('--self-pull')
    .run(['pull', '--ff-only', '--no-rebase', '--no-autostash', '--quiet'], {
      env: { GIT_TERMINAL_PROMPT: '0' },
      timeoutMs: PULL_TIMEOUT_MS,
    });
}

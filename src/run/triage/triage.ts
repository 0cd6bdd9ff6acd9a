import * as z from 'zod/mini';
import type { Workspace } from '../../backends/workspace.ts';
import { listing, messageOf, ProcessError } from '../../errors.ts';
import { napIsDue } from '../../memory/nap-due.ts';
import { formatNap, nap } from '../../memory/nap.ts';
import { defineOperation } from '../../operation.ts';
import { plural } from '../../text.ts';
import { chooseAgentCli } from '../choose-agent-cli.ts';
import { Instance, type InstanceRecord } from '../rounds/instance.ts';
import { monitorInstructions } from '../rounds/monitors.ts';
import { repeatRounds, roundsInput, type RoundsResult } from '../rounds/repeat-rounds.ts';
import { COORDINATOR, runUnattended } from '../rounds/run-unattended.ts';
import { assignIssues, type Assignment } from './assign-issues.ts';
import { GitHub } from './github.ts';
import { IssueWorker } from './issue-worker.ts';
import { concurrency, watchSettings } from './watch-settings.ts';

const JOB = 'squad triage';

export interface TriageResult extends RoundsResult {
  /** The issues that were labelled, or in a dry run would be. */
  routed: { number: number; title: string; agent: string; label: string; reason: string }[];
}

const triageInput = z.extend(roundsInput, {
  execute: z.optional(z.boolean()),
  maxConcurrent: z.optional(concurrency),
  decisionHygiene: z.optional(z.boolean()),
});

/** Labels each open `squad` issue with its owner, cycle after cycle. A dry run is one cycle that only reads. */
export const triage = defineOperation(triageInput, async (workspace, input): Promise<TriageResult> => {
  const { signal = new AbortController().signal, report = () => {} } = input;
  const { dryRun } = workspace.caller;
  const settings = watchSettings(workspace, input);
  const github = new GitHub(workspace.root, signal);
  const monitors = await monitorInstructions(workspace, settings);
  const runner =
    settings.execute || monitors
      ? { cli: chooseAgentCli(workspace, 'unattended', input), timeout: settings.timeout, signal, report }
      : undefined;
  const worker = runner && settings.execute ? new IssueWorker(workspace, github, runner) : undefined;
  const routed: TriageResult['routed'] = [];

  const round = async (): Promise<void> => {
    const failures: string[] = [];
    const noteFailure = (what: string) => (error: unknown) =>
      void failures.push(`${what}: ${messageOf(error)}`);
    const issues = await github.inbox();
    report(`${plural(issues.length, 'open issue')} with the "squad" label.`);
    const labelled: Assignment[] = [];
    for (const assignment of await assignIssues(workspace, issues)) {
      const { issue, member, label, reason } = assignment;
      if (signal.aborted) return;
      try {
        if (!issue.labels.includes(label)) {
          if (!dryRun) await github.addLabel(issue, label);
          routed.push({ number: issue.number, title: issue.title, agent: member.name, label, reason });
          report(
            `#${issue.number} ${issue.title} → ${member.name} (${dryRun ? 'would label' : 'labelled'} ${label}): ${reason}`,
          );
        }
        labelled.push(assignment);
      } catch (error) {
        noteFailure(`#${issue.number}`)(error);
      }
    }
    failures.push(...((await worker?.workOn(labelled, settings.maxConcurrent)) ?? []));
    if (runner && monitors && !dryRun && !signal.aborted) {
      const job = {
        agent: COORDINATOR,
        speaker: runner.cli.name,
        task: 'Look through messages',
        mode: 'Triage',
      };
      await runUnattended(workspace, runner, {
        ...job,
        reason: 'Monitoring is on',
        prompt: monitors,
        cwd: workspace.root,
      }).catch(noteFailure('Monitoring'));
    }
    if (settings.decisionHygiene && (await napIsDue(await workspace.state.snapshot())))
      report(formatNap(await nap(workspace)));
    if (failures.length > 0)
      throw new ProcessError(listing(`${plural(failures.length, 'step')} went wrong.`, failures));
  };

  if (dryRun) return round().then(() => ({ rounds: 1, failed: 0, routed }));
  const { interval, selfPull } = settings;
  const schedule = { job: JOB, interval: () => interval, once: input.once, selfPull, signal, report };
  return { ...(await repeatRounds(workspace, schedule, round)), routed };
});

/** The triage process that is running in this clone, if there is one. */
export async function triageHealth(workspace: Workspace): Promise<InstanceRecord | undefined> {
  return new Instance(workspace, JOB).read();
}

import { randomUUID } from 'node:crypto';
import * as path from 'node:path';
import { createInterface } from 'node:readline';
import type { Workspace } from '../../backends/workspace.ts';
import { ProcessError } from '../../errors.ts';
import type { AgentCli } from '../agent-cli.ts';
import { logDispatch, type Dispatch } from '../cost/log-dispatch.ts';
import { Child } from '../process/child.ts';
import { toMilliseconds } from './minutes.ts';
import type { Report } from './repeat-rounds.ts';

export const COORDINATOR = { name: 'Squad', role: 'Coordinator' };

export interface Job extends Omit<Dispatch, 'outcome' | 'usage'> {
  prompt: string;
  cwd: string;
  /** Shown in front of the agent's output. */
  speaker: string;
}

export interface Runner {
  cli: AgentCli;
  /** In minutes. */
  timeout: number;
  signal: AbortSignal;
  report: Report;
}

/** Gives the agent CLI one prompt, waits until all that it started has ended, and logs it. Throws unless it succeeds. */
export async function runUnattended(
  workspace: Workspace,
  { cli, timeout, signal, report }: Runner,
  job: Job,
): Promise<void> {
  const promptFile = cli.canPass(job.prompt) ? undefined : `.scratch/prompt-${randomUUID()}.md`;
  if (promptFile) await workspace.state.write(promptFile, job.prompt, { allowSecret: true });
  const prompt = promptFile
    ? `Read your task from ${path.join(workspace.privateDir, promptFile)} and do it.`
    : job.prompt;
  const child = new Child(
    cli.unattended(prompt, { ...job, asCoordinator: job.agent === COORDINATOR }),
    job.cwd,
  );
  child.process.stdin.end();
  for (const stream of [child.process.stdout, child.process.stderr])
    createInterface({ input: stream, crlfDelay: Infinity }).on('line', (line) => report(line, job.speaker));

  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    void child.stop();
  }, toMilliseconds(timeout));
  const code = await child.endedOrStopped(signal);
  clearTimeout(timer);
  if (promptFile) await workspace.state.delete(promptFile);

  let failure: string | undefined;
  if (signal.aborted) failure = 'was stopped';
  else if (timedOut) failure = `timed out after ${timeout} min`;
  else if (code === null)
    failure = `was killed or did not start${child.process.pid ? '' : `: ${child.errors}`}`;
  else if (code !== 0) failure = `exited with code ${code}`;
  const model = cli.takesModel ? job.model : undefined;
  await logDispatch(workspace, { ...job, model, outcome: failure ? `${cli.name} ${failure}` : 'Completed' });
  if (failure) throw new ProcessError(`${cli.name} ${failure}.`);
}

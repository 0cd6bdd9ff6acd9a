import { randomUUID } from 'node:crypto';
import * as path from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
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
  await cli.prepare(job.cwd, signal);
  const promptFile = cli.canPass(job.prompt) ? undefined : `.scratch/prompt-${randomUUID()}.md`;
  if (promptFile) await workspace.state.write(promptFile, job.prompt, { allowSecret: true });
  const prompt = promptFile
    ? `Read your task from ${path.join(workspace.privateDir, promptFile)} and do it.`
    : job.prompt;
  const { command, model, reader } = cli.unattended(prompt, {
    ...job,
    asCoordinator: job.agent === COORDINATOR,
  });
  const show = (text: string | undefined): void => {
    for (const line of text?.split(/\r?\n/) ?? []) report(line, job.speaker);
  };
  if (job.model && !model) show(`· ${job.model} is not used: Squad cannot ask ${cli.name} for that model.`);
  const child = new Child(command, job.cwd);
  const { stdin, stdout, stderr } = child.process;
  stdin.end();
  onEachLine(stdout, (line) => show(reader ? reader.read(line) : line));
  onEachLine(stderr, show);
  const code = await child.endedOrStopped(signal, toMilliseconds(timeout));
  if (promptFile) await workspace.state.delete(promptFile);

  let failure: string | undefined;
  if (signal.aborted) failure = 'was stopped';
  else if (child.timedOut) failure = `timed out after ${timeout} min`;
  else if (code === null)
    failure = `was killed or did not start${child.process.pid ? '' : `: ${child.errors}`}`;
  else if (code !== 0) failure = `exited with code ${code}`;
  const outcome = failure ? `${cli.name} ${failure}` : 'Completed';
  await logDispatch(workspace, { ...job, model, outcome, usage: reader?.finish() });
  if (failure) throw new ProcessError(`${cli.name} ${failure}.`);
}

function onEachLine(input: Readable, listener: (line: string) => void): void {
  createInterface({ input, crlfDelay: Infinity }).on('line', listener);
}

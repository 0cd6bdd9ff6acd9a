import * as path from 'node:path';
import type { Workspace } from '../../backends/workspace.ts';
import { messageOf } from '../../errors.ts';
import { prepareMember } from '../prepare-member.ts';
import { runUnattended, type Runner } from '../rounds/run-unattended.ts';
import type { Assignment } from './assign-issues.ts';
import type { GitHub } from './github.ts';
import { issuePrompt } from './issue-prompt.ts';
import { IssueWorktrees } from './issue-worktrees.ts';

const ME = '@me';
const ON_HOLD = /(^|:)\s*(blocked|wontfix|duplicate|on.hold|do.not.merge)$/;

/** Has agents work on their issues. An issue is claimed by assigning it, so that other clones leave it alone. */
export class IssueWorker {
  private readonly workspace: Workspace;
  private readonly github: GitHub;
  private readonly runner: Runner;
  private readonly worktrees: IssueWorktrees;
  /** An issue that leads nowhere would otherwise cost a run in every cycle. */
  private readonly tried = new Set<number>();

  constructor(workspace: Workspace, github: GitHub, runner: Runner) {
    this.workspace = workspace;
    this.github = github;
    this.runner = runner;
    this.worktrees = new IssueWorktrees(workspace);
  }

  /** Gives a line for each issue that failed. */
  async workOn(assignments: Assignment[], maxConcurrent: number): Promise<string[]> {
    const started = await this.worktrees.started();
    const queue = assignments
      .filter(
        ({ member, issue }) =>
          member.kind === 'agent' && !issue.assigned && !issue.labels.some((label) => ON_HOLD.test(label)),
      )
      .filter(({ issue }) => !started.has(issue.number) && !this.tried.has(issue.number))
      .values();
    const failures: string[] = [];
    const lane = async (): Promise<void> => {
      for (const assignment of queue) {
        if (this.runner.signal.aborted) return;
        await this.work(assignment).catch((error) =>
          failures.push(`#${assignment.issue.number}: ${messageOf(error)}`),
        );
      }
    };
    await Promise.all(Array.from({ length: maxConcurrent }, lane));
    return failures;
  }

  private async work({ issue, member, reason }: Assignment): Promise<void> {
    const { workspace, github, runner } = this;
    const speaker = `${member.name} #${issue.number}`;
    if (workspace.caller.dryRun) return runner.report(`${member.name} would work on #${issue.number}.`);
    const { briefing, model } = await prepareMember(workspace, runner.cli, member, issue.title);
    if (!(await github.isFree(issue))) return;
    const worktree = await this.worktrees.add(issue);
    const { branch, teamRoot } = worktree;
    let claimed = false;
    try {
      await github.assign(issue, ME);
      claimed = true;
      this.tried.add(issue.number);
      runner.report(`${member.name} starts on #${issue.number}, on ${branch}.`);
      const task = `Issue #${issue.number}: ${issue.title}`;
      const prompt = issuePrompt(briefing, issue, branch);
      await runUnattended(workspace, runner, {
        agent: member,
        speaker,
        task,
        reason,
        mode: 'Triage',
        model,
        prompt,
        cwd: teamRoot,
      });
    } finally {
      const left = await this.worktrees.tidy(worktree);
      if (left === 'nothing' && claimed) await github.unassign(issue, ME);
      const outcomes = {
        nothing: 'nothing was changed',
        committed: `the work is on ${branch}`,
        uncommitted: `uncommitted work is kept in ${path.relative(process.cwd(), worktree.dir)}`,
      };
      runner.report(`#${issue.number}: ${outcomes[left]}.`);
    }
  }
}

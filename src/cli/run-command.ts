import type { Workspace } from '../backends/workspace.ts';
import { openWorkspace, type OpenOptions } from '../transaction/open-workspace.ts';
import type { Plan } from '../transaction/plan.ts';
import type { Command, Context, Report } from './command.ts';
import { clearProgress, print, progress, styled, warn } from './output.ts';
import type { ParsedArguments } from './parse-arguments.ts';
import { allCommands } from './registry.ts';
import { isTerminal, write } from './standard-streams.ts';

/** These decide about hooks themselves, or may have just taken them away. */
const MINDS_HOOKS = /^(hooks|init|upgrade|doctor|undo)\b/;

export async function runCommand(command: Command, { args, options, rest }: ParsedArguments): Promise<void> {
  const [json, dryRun] = [options.json === true, options['dry-run'] === true];
  const plans: Plan[] = [];
  let written: Workspace | undefined;

  const open = async (overrides?: OpenOptions): Promise<Workspace> => {
    const workspace: Workspace = await openWorkspace({
      cwd: options['team-root'] as string | undefined,
      face: 'cli',
      command: `squad ${command.name}`,
      dryRun,
      warn,
      progress,
      onPlan: (plan) => (dryRun ? plans.push(plan) : (written ??= workspace)),
      ...(options.global &&
        !overrides?.cwd && { cwd: (await import('../sharing/personal.ts')).personalTeamRoot(), here: true }),
      ...overrides,
    });
    if (workspace.folderName === '.ai-team' && !command.hidden && !options['migrate-directory']) {
      warn('.ai-team/ is deprecated. Run "squad upgrade --migrate-directory" to rename it to .squad/.');
    }
    if (command.name === 'sync') written = workspace;
    return workspace;
  };

  const report = await command.run({
    args,
    options: options as Context['options'],
    rest,
    json,
    dryRun,
    get interactive() {
      return isTerminal('stdin') && isTerminal('stdout') && !json;
    },
    open,
    commands: allCommands,
  });
  clearProgress();
  if (dryRun) await printPreview(plans, report || undefined, json);
  else if (report) printReport(report, json);
  if (written && !command.hidden && !MINDS_HOOKS.test(command.name))
    await (await import('../hooks/ensure-hooks.ts')).ensureHooks(written);
  if (report?.exitCode) process.exitCode = report.exitCode;
  // Spares the milliseconds in which Node would collect and dismantle its heap. A server gives no report.
  if (report && process.getActiveResourcesInfo().length === 0) process.exit();
}

function printReport({ data, text }: Report, json: boolean): void {
  if (json) print(JSON.stringify(data ?? null, undefined, 2));
  else if (typeof text !== 'string') write('stdout', text);
  else if (text) print(text);
}

async function printPreview(plans: Plan[], report: Report | undefined, json: boolean): Promise<void> {
  const { describePlan } = await import('../transaction/describe-plan.ts');
  const diff = plans.map(describePlan).join('\n');
  if (json) return printReport({ data: { dryRun: true, result: report?.data, diff }, text: '' }, true);
  if (diff) print(diff.replace(/^[+-].*/gm, (line) => styled(line.startsWith('+') ? 'green' : 'red', line)));
  if (typeof report?.text === 'string' && report.text)
    print(`${diff ? '\n' : ''}Without --dry-run:\n${report.text.replace(/^(?=.)/gm, '  ')}`);
  print('Dry run: nothing was changed.');
}

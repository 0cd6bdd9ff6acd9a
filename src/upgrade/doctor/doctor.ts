import * as z from 'zod/mini';
import { takeInStrays } from '../../backends/strays.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { planClients } from '../../clients/plan-clients.ts';
import { hasCode, messageOf, SquadError } from '../../errors.ts';
import { askingGitOnce } from '../../git/git-repository.ts';
import { predatesMove } from '../../hooks/memory-conflicts.ts';
import { planHooks } from '../../hooks/plan-hooks.ts';
import { rescueMemory } from '../../hooks/rescue.ts';
import { defineOperation } from '../../operation.ts';
import { planCastingUpgrade } from '../../team/casting/index.ts';
import { change } from '../../transaction/change.ts';
import type { Draft } from '../../transaction/draft.ts';
import { planGitRules } from '../git-rules.ts';
import { readInstalled } from '../install-record.ts';
import { currentBackend } from '../install.ts';
import { planStaleTeamRoot } from '../upgrade.ts';
import { checkConfig, checkInstall, checkPermissions, checkStructure } from './check-files.ts';
import {
  checkBackend,
  checkGitHooks,
  checkMemoryFiles,
  checkSharing,
  isUpstreamState,
} from './check-state.ts';
import { checkCasting, checkRoster, checkRouting } from './check-team.ts';
import { error, RUN_UPGRADE, type Check, type Finding, type Problem, type Repair } from './finding.ts';

export interface Diagnosis {
  /** What is still to be seen to. */
  findings: Finding[];
  fixed: Finding[];
  passed: string[];
}

const CHECKS: Record<string, Check> = {
  config: checkConfig,
  permissions: checkPermissions,
  'memory files': checkMemoryFiles,
  backend: checkBackend,
  structure: checkStructure,
  roster: checkRoster,
  routing: checkRouting,
  casting: checkCasting,
  install: checkInstall,
  hooks: checkGitHooks,
  sharing: checkSharing,
};

/** They read the team's files, which external state keeps elsewhere until the takeover. */
const NEED_TEAM_FILES = new Set([checkStructure, checkRoster, checkRouting, checkCasting]);
/** The repairs that change no file that is committed. */
const WITHIN_CLONE = new Set<Repair>(['rescue', 'strays', 'hooks']);

const STEPS: Partial<Record<Repair, (draft: Draft) => unknown>> = {
  'team-root': planStaleTeamRoot,
  casting: planCastingUpgrade,
  clients: (draft) => planClients(draft),
  'git-rules': (draft) => planGitRules(draft, currentBackend(draft)),
  hooks: (draft) => planHooks(draft, currentBackend(draft), { automatic: true }),
};

/** A broken team gives findings, not an error. Only `fix` changes anything. */
export const doctor = defineOperation(
  z.object({ fix: z.optional(z.boolean()) }),
  async (workspace, { fix }): Promise<Diagnosis> => {
    const examined = (): ReturnType<typeof examine> => askingGitOnce(() => examine(workspace));
    // Finishing an interrupted command, or fetching the state, changes what git answers.
    await failureOf('backend', async () => void (await workspace.authority()));
    const before = await examined();
    if (!fix || !before.findings.some(({ repair }) => repair)) return { ...before, fixed: [] };
    const failure = await failureOf('fix', () => applyRepairs(workspace, before.findings));
    const { findings, passed } =
      workspace.caller.dryRun && !failure
        ? { ...before, findings: before.findings.filter(({ repair }) => !repair) }
        : await examined();
    const fixed = before.findings.filter(
      ({ check, repair }) =>
        repair && !findings.some((left) => left.check === check && left.repair === repair),
    );
    return { findings: failure ? [...findings, failure] : findings, fixed, passed };
  },
);

async function examine(workspace: Workspace): Promise<Omit<Diagnosis, 'fixed'>> {
  const [findings, passed]: [Finding[], string[]] = [[], []];
  for (const [name, check] of Object.entries(CHECKS)) {
    const found: Finding[] = [];
    let putOff = false;
    const failure = await failureOf(name, async () => {
      putOff = NEED_TEAM_FILES.has(check) && workspace.config.stateLocation === 'external';
      if (putOff) return;
      for await (const problem of check(workspace)) {
        const due = await asItStands(workspace, problem);
        if (due) found.push({ check: name, ...due });
        else putOff = true;
      }
    });
    // One cause, such as a damaged config, stops many checks.
    if (failure && !findings.some(({ problem }) => problem === failure.problem)) found.push(failure);
    if (!failure && !putOff && found.length === 0) passed.push(name);
    findings.push(...found);
  }
  return { findings, passed };
}

/** Gives nothing for a problem that a teammate's commit settles: settling it here too would block the pull. */
async function asItStands(workspace: Workspace, problem: Problem): Promise<Problem | undefined> {
  const { repair, remedy } = problem;
  if (!repair && remedy !== RUN_UPGRADE) return problem;
  if (await predatesMove(workspace)) return repair && WITHIN_CLONE.has(repair) ? problem : undefined;
  // Part of such a team is elsewhere, so only the whole takeover is safe.
  return (await isUpstreamState(workspace))
    ? { ...problem, repair: undefined, remedy: RUN_UPGRADE }
    : problem;
}

async function applyRepairs(workspace: Workspace, findings: Finding[]): Promise<void> {
  const wanted = new Set(findings.map(({ repair }) => repair));
  if (wanted.has('rescue')) await rescueMemory(workspace);
  if (wanted.has('strays') && !workspace.caller.dryRun)
    await takeInStrays(workspace, await workspace.authority());
  // Git may be in the middle of the merge that brings these very files, so they wait for the next run.
  if (wanted.has('rescue')) return;
  await change(workspace, { message: 'Apply the fixes of squad doctor', keepStrays: true }, async (draft) => {
    readInstalled(draft);
    for (const [repair, step] of Object.entries(STEPS)) if (wanted.has(repair as Repair)) await step(draft);
  });
}

/** Our errors name their own remedy. Anything but those and a denied access is a bug, and is thrown. */
async function failureOf(check: string, work: () => Promise<void>): Promise<Finding | undefined> {
  try {
    await work();
    return undefined;
  } catch (cause) {
    if (!(cause instanceof SquadError) && !hasCode(cause, 'EACCES', 'EPERM', 'EROFS')) throw cause;
    return { check, ...error(messageOf(cause), 'Put that right, then run "squad doctor" again.') };
  }
}

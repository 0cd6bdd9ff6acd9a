import { locateAt, locateTeam } from '../backends/locate-team.ts';
import type { StateBackend } from '../backends/state-backend.ts';
import { Workspace, type Caller } from '../backends/workspace.ts';
import { MissingError } from '../errors.ts';
import type { Plan } from './plan.ts';

export interface OpenOptions extends Partial<Caller> {
  /** Where the search for a team starts. By default `SQUAD_TEAM_ROOT`, else the current directory. */
  cwd?: string;
  /** Use exactly that folder, whether or not it has a team yet. */
  here?: boolean;
  /** Holds memory in place of the backend that the config names. */
  backend?: StateBackend;
  /** Told of each plan once it is applied, or in a dry run once it is complete. */
  onPlan?(plan: Plan): void;
}

const planListeners = new WeakMap<Workspace, OpenOptions['onPlan']>();

export function planListenerOf(workspace: Workspace): OpenOptions['onPlan'] {
  return planListeners.get(workspace);
}

export async function openWorkspace({
  cwd,
  here,
  backend,
  onPlan,
  ...caller
}: OpenOptions = {}): Promise<Workspace> {
  const start = cwd ?? (process.env.SQUAD_TEAM_ROOT || process.cwd());
  const location = await (here ? locateAt(start) : locateTeam(start));
  if (!location) throw new MissingError('No squad in this directory. Run "squad init" first.');
  const workspace = new Workspace({
    location,
    caller: {
      face: 'sdk',
      command: 'SDK',
      dryRun: false,
      warn: (message) => process.emitWarning(message),
      progress() {},
      ...caller,
    },
    backend,
    recover: async (interrupted) => (await import('./execute-plan.ts')).recoverPlan(interrupted),
  });
  planListeners.set(workspace, onPlan);
  await workspace.settle();
  return workspace;
}

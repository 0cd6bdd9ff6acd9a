import type { Workspace } from '../../backends/workspace.ts';
import { Draft } from '../../transaction/draft.ts';

/** The repairs that `doctor --fix` may make. None of them can lose anything. */
export type Repair = 'rescue' | 'strays' | 'team-root' | 'casting' | 'clients' | 'git-rules' | 'hooks';

export interface Problem {
  /** An error is something broken. Advice is something to know. */
  severity: 'error' | 'advice';
  problem: string;
  remedy: string;
  repair?: Repair;
}

export interface Finding extends Problem {
  check: string;
}

export type Check = (workspace: Workspace) => AsyncIterable<Problem>;

export const RUN_FIX = 'Run "squad doctor --fix".';
export const RUN_UPGRADE = 'Run "squad upgrade".';

export function error(problem: string, remedy: string, repair?: Repair): Problem {
  return { severity: 'error', problem, remedy, repair };
}

export function advice(problem: string, remedy: string, repair?: Repair): Problem {
  return { severity: 'advice', problem, remedy, repair };
}

/** A draft that is never applied, to see what a step would change. Reading through it takes no strays in. */
export async function trialDraft(workspace: Workspace): Promise<Draft> {
  return new Draft(workspace, await workspace.authority());
}

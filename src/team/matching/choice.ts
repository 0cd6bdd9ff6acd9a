import type { Snapshot } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import type { Member } from '../roster.ts';

export interface Request {
  workspace: Workspace;
  snapshot: Snapshot;
  roster: Member[];
  text: string;
  files: string[];
  labels: string[];
}

export interface Choice {
  members: Member[];
  strategy: 'label' | 'team' | 'named' | 'domain' | 'skill' | 'lead';
  reason: string;
  /** Others who suit the work, best first. */
  others: Member[];
}

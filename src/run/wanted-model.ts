import type { Workspace } from '../backends/workspace.ts';
import { modelOf } from '../team/model.ts';
import type { Member } from '../team/roster.ts';

/** Undefined leaves the choice to the host. */
export async function wantedModel(workspace: Workspace, member: Member): Promise<string | undefined> {
  const model = await modelOf(workspace, await workspace.state.snapshot(), member);
  return model === 'auto' ? undefined : model;
}

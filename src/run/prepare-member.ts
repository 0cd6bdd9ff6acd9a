import type { Workspace } from '../backends/workspace.ts';
import { briefing } from '../memory/briefing.ts';
import { modelOf } from '../team/model.ts';
import type { Member } from '../team/roster.ts';
import type { AgentCli } from './agent-cli.ts';

/** What a member is started with. An undefined model leaves the choice to the host and the user's flags. */
export async function prepareMember(
  workspace: Workspace,
  cli: AgentCli,
  member: Member,
  task: string,
): Promise<{ briefing: string; model: string | undefined }> {
  const snapshot = await workspace.state.snapshot();
  const model = await modelOf(workspace, snapshot, member);
  const { text } = await briefing(workspace, { agent: member.id, task });
  return {
    briefing: `You are ${member.name}, the team's ${member.role || 'member'}.\n\n${text}`,
    model: model === 'auto' || cli.hasOwnModel ? undefined : model,
  };
}

import type { Workspace } from '../../backends/workspace.ts';
import { messageOf } from '../../errors.ts';
import { oneLine } from '../../team/markdown/lines.ts';
import { formatTable } from '../../team/markdown/tables.ts';
import { slugify } from '../../text.ts';
import { withholdSecrets } from '../withhold-secrets.ts';
import { fileTime } from './log-time.ts';
import { formatUsage, USAGE_NOT_REPORTED, type Usage } from './usage.ts';

const TASK_CHARACTERS = 200;

/** One piece of work that was given to one agent. */
export interface Dispatch {
  agent: { name: string; role: string };
  task: string;
  reason: string;
  mode: string;
  model?: string;
  outcome: string;
  usage?: Usage;
}

/** Writes the dispatch to `orchestration-log/`. The work is done by now, so a failure here is only a warning. */
export async function logDispatch(workspace: Workspace, dispatch: Dispatch): Promise<void> {
  const { agent, task, reason, mode, model, outcome, usage } = dispatch;
  const cell = async (text: string): Promise<string> => oneLine(await withholdSecrets(text));
  const rows = [
    ['**Agent routed**', agent.role ? `${agent.name} (${agent.role})` : agent.name],
    ['**Task**', (await cell(task)).slice(0, TASK_CHARACTERS)],
    ['**Why chosen**', await cell(reason)],
    ['**Mode**', mode],
    ['**Model**', model ?? "the host's default"],
    ['**Outcome**', await cell(outcome)],
    ['**Token usage**', usage ? formatUsage(usage) : USAGE_NOT_REPORTED],
  ];
  const time = fileTime(new Date());
  const content = `### ${time}: ${agent.name}\n\n${formatTable(['Field', 'Value'], rows).trimEnd()}\n`;
  const stem = `orchestration-log/${time}-${slugify(agent.name)}`;
  try {
    await workspace.state.transact(
      async (snapshot) => {
        let key = `${stem}.md`;
        for (let number = 2; await snapshot.read(key); number++) key = `${stem}-${number}.md`;
        return { [key]: content };
      },
      { message: `Log a dispatch to ${agent.name}`, agent: agent.name },
    );
  } catch (error) {
    workspace.caller.warn(`The dispatch to ${agent.name} was not logged: ${messageOf(error)}`);
  }
}

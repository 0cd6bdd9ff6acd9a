import { UsageError } from '../../errors.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  name: 'shell',
  summary: 'Talk to the team through your agent CLI; "squad" alone does the same',
  example: 'squad shell --agent-cmd opencode',
  options: {
    'agent-cmd': { value: 'COMMAND', help: 'A client, or any command that speaks the Agent Client Protocol' },
    'copilot-flags': { value: 'FLAGS', help: 'More flags for the agent CLI' },
  },
  async run({ options, json, open }) {
    if (json)
      throw new UsageError('The shell has no JSON form. Name a command, such as "squad status --json".');
    const workspace = await open({ face: 'background' });
    const [{ chooseAgentCli }, { runShell }] = await Promise.all([
      import('../../run/choose-agent-cli.ts'),
      import('../shell/run-shell.ts'),
    ]);
    const cli = chooseAgentCli(workspace, 'acp', {
      agentCmd: options['agent-cmd'],
      copilotFlags: options['copilot-flags'],
    });
    process.exitCode = await runShell(workspace, cli);
  },
});

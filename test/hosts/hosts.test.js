import { describe, expect, test } from 'vitest';
import { findHost } from '../../src/clients/hosts.ts';
import { decision, teamRepository } from '../support/teams.js';
import { runOffline } from './support/run-offline.js';

const COORDINATOR = 'You coordinate a team of AI specialists';

function project(client) {
  const box = teamRepository('orphan', {
    '.squad/decisions.md': `# Decisions\n${decision('Invoices are immutable')}`,
  });
  box.squad('client', 'add', client);
  return box.commit('Set up the host');
}

function prompt(box, client, agent, steps) {
  const { launch } = findHost(client);
  const args = [...launch.prompt('Team, pick a queue', { agent, root: box.dir }), ...launch.approveAll];
  return runOffline(box, launch.command, args, { steps });
}

describe.each([
  ['copilot', COORDINATOR],
  // `codex exec` cannot start as an agent, so AGENTS.md sends it to the coordinator's file.
  ['codex', 'read `.codex/agents/squad.toml` and act as that coordinator'],
  ['opencode', COORDINATOR],
])('%s', (client, instructions) => {
  test('loads the projection, gets a briefing, and records a decision on squad-state', async () => {
    const box = project(client);
    const run = await prompt(box, client, 'squad', [
      { tool: 'squad_context', input: { agent: 'coordinator', task: 'pick a queue' } },
      {
        tool: 'squad_decide',
        input: { author: 'Wren', summary: `Queue chosen in ${client}`, body: 'It is durable.' },
      },
      { text: 'The queue is chosen.' },
    ]);

    expect(run.status, run.output).toBe(0);
    expect(run.output).toContain('The queue is chosen.');
    expect(run.requests[0]).toContain(instructions);
    expect(run.requests[0]).toContain("Moss, the Squad team's Tester");
    expect(run.requests[0]).toContain('squad-review');
    expect(run.requests[0]).not.toContain('Invoices are immutable');
    expect(run.requests[1]).toContain('Invoices are immutable');
    expect(box.git('grep', '-l', `Queue chosen in ${client}`, 'squad-state')).toMatch(
      /^squad-state:decisions/,
    );
    expect(box.git('status', '--porcelain', '--untracked-files=no')).toBe('');
  });
});

test.each(['copilot', 'opencode'])(
  '%s starts a member, whose briefing has its own history',
  async (client) => {
    const run = await prompt(project(client), client, 'wren', [
      { tool: 'squad_context', input: { agent: 'wren' } },
    ]);
    expect(run.requests[0], run.output).toContain('You are Wren, the Lead');
    expect(run.requests[1]).toContain('The API is versioned.');
  },
);

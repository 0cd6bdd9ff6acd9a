import { expect, test } from 'vitest';
import { connectMcp } from '../support/mcp.js';
import { Sandbox } from '../support/sandbox.js';
import { teamRepository } from '../support/teams.js';

const ok = (text) => ({ text, isError: false });

test.each([
  ['local', 'WorktreeBackend'],
  ['orphan', 'OrphanBranchBackend'],
])("the state tools answer as upstream's do on %s", async (backend, storage) => {
  const { call } = await connectMcp(teamRepository(backend));
  const key = 'identity/now.md';
  expect(await call('squad_state_read', { key })).toEqual({
    text: `State key not found: ${key}`,
    isError: true,
  });
  expect(await call('squad_state_list', { dir: 'identity' })).toEqual(ok('(empty)'));
  expect(await call('squad_state_write', { key, content: 'a' })).toEqual(ok(`State written: ${key}`));
  expect(await call('squad_state_append', { key, content: 'b' })).toEqual(ok(`State appended: ${key}`));
  expect(await call('squad_state_read', { key })).toEqual(ok('ab'));
  expect(await call('squad_state_list', { dir: 'agents/wren' })).toEqual(ok('charter.md\nhistory.md'));
  expect((await call('squad_state_list')).text).toContain('team.md');
  for (let twice = 0; twice < 2; twice++)
    expect(await call('squad_state_delete', { key })).toEqual(ok(`State deleted: ${key}`));
  expect(await call('squad_state_health')).toEqual(ok(`State backend storage: ${storage}`));
  const refused = await call('squad_state_write', { key: 'team.md', content: '' });
  expect(refused).toEqual({ text: expect.stringMatching(/^Failed to write state: /), isError: true });
});

test('a running server follows a move, and undo passes over its writes', async () => {
  const box = teamRepository();
  const { call } = await connectMcp(box);
  await call('squad_state_append', { key: 'agents/wren/history.md', content: '- Before.\n' });
  box.squad('upgrade', '--state-backend', 'orphan');
  await call('squad_state_append', { key: 'agents/wren/history.md', content: '- After.\n' });
  expect(box.git('show', 'squad-state:agents/wren/history.md')).toMatch(/Before\.\n- After\.$/);
  expect(box.git('log', '-1', '--format=%(trailers:key=Squad-Agent,valueonly)', 'squad-state')).toBe('wren');
  box.squad('undo');
  expect(box.read('.squad/agents/wren/history.md')).toMatch(/Before\.\n- After\.\n$/);
});

test('outside a team the server starts, and its tools say what to do', async () => {
  const { call } = await connectMcp(Sandbox.repository());
  expect(await call('squad_state_health')).toEqual({
    text: expect.stringContaining('squad init'),
    isError: true,
  });
});

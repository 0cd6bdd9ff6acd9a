import { expect, test } from 'vitest';
import tools from '../../src/mcp/tools/team.ts';
import { openSquad } from '../../src/sdk/state.ts';
import { shop } from './support.js';

test('a coordinator can hire, route, review, meet and hand off through the tools', async () => {
  const workspace = await openSquad({ cwd: shop().dir, face: 'mcp', warn() {} });
  const call = (name, input = {}) => {
    const tool = tools.find((candidate) => candidate.name === `squad_${name}`);
    return tool.run(workspace, tool.input.parse(input));
  };
  await call('cast', { name: 'Lark', role: 'Backend Dev' });
  expect(await call('roster')).toContain('Lark: Backend Dev (agent)');
  expect(await call('lockout', { action: 'reject', task: '5', author: 'Fern', by: 'Wren' })).toContain(
    'Can revise it: Lark',
  );
  expect(JSON.parse(await call('route', { text: 'the database', task: '5' })).agents).toEqual(['Lark']);
  await expect(call('lockout', { action: 'approve', task: '5' })).rejects.toThrow('who approved');
  await expect(call('lockout', { action: 'reject', task: '5' })).rejects.toThrow('author');
  expect(await call('ceremony', { name: 'retro', task: '5' })).toContain('Participants: Fern, Wren');
  const id = /\((\w+)\)$/.exec(await call('handoff', { title: 'Pick a colour', to: 'Ada' }))[1];
  expect(await call('handoff', { action: 'clear', id })).toBe('Cleared: Pick a colour');
});

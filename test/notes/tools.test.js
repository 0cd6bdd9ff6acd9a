import { expect, test } from 'vitest';
import { connectMcp } from '../support/mcp.js';
import { titles, TOKEN, unpublishedTeam } from '../sync/support.js';

test('an agent adds, lists, promotes and asks why over MCP, and cannot allow a secret', async () => {
  const { first } = unpublishedTeam('two-layer');
  const { call } = await connectMcp(first.write({ 'cart.js': 'x\n' }).commit());
  await call('squad_notes_add', { agent: 'Wren', content: 'Count in cents', promote: true });
  expect((await call('squad_notes_list', { agent: 'Wren' })).text).toContain('(waiting)');
  expect((await call('squad_notes_promote')).text).toContain('Added 1 note');
  expect((await call('squad_why', { target: 'cart.js:1' })).text).toContain('Count in cents');
  expect(await titles(first)).toContain('Count in cents');
  expect(await call('squad_notes_add', { agent: 'Wren', content: TOKEN, allowSecret: true })).toMatchObject({
    isError: true,
  });
});

test('on another backend the commands say how to get notes', () => {
  const result = unpublishedTeam('orphan').first.trySquad('notes', 'list');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('--state-backend two-layer') });
});

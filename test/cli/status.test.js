import { expect, test } from 'vitest';
import { decision, teamRepository } from '../support/teams.js';

test('status follows a team from its move to its first sync', () => {
  const box = teamRepository('orphan');
  box.addRemote();
  expect(box.squad('status')).toMatch(
    /Members +Wren, Moss\nBackend +orphan[^]*Not published on origin[^]*Last sync +never/,
  );
  box.squad('sync');
  expect(box.squad('status')).toMatch(/Unshared +nothing\nLast sync +\S+ with origin/);

  box.squad('state', 'append', 'decisions.md', { input: decision('Offline') });
  box.git('remote', 'set-url', 'origin', box.path('gone'));
  expect(box.trySquad('sync').status).toBe(1);
  box.write({ '.squad/identity/now.md': 'A stray\n' });
  expect(box.json('status')).toMatchObject({
    strays: ['identity/now.md'],
    sync: { unshared: ['decisions.md'], lastSync: { error: expect.stringContaining('gone') } },
  });
  expect(box.exists('.squad/identity/now.md')).toBe(true);
});

test('status says when a nap is due', () => {
  const box = teamRepository();
  expect(box.squad('status')).not.toContain('nap');
  expect(box.write({ '.squad/decisions.md': decision('Long').repeat(400) }).squad('status')).toContain(
    'squad nap',
  );
});

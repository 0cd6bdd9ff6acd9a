import { expect, test } from 'vitest';
import {
  approveWork,
  assignRevision,
  lockoutStatus,
  overrideLockout,
  rejectWork,
  submitRevision,
} from '../../src/team/reviews/review-operations.ts';
import { route } from '../../src/team/route.ts';
import { open, shop } from './support.js';

test.each(['local', 'orphan'])('on %s, a rejection reroutes the task until no one is left', (backend) => {
  const box = shop(backend);
  const routed = (task) => box.json('route', 'Fern, fix the API', '--task', task);
  box.squad('lockout', 'reject', 'issue #42', '--author', 'fern', '--by', 'wren', '--reason', 'No checks');
  expect(routed('42')).toMatchObject({
    agents: ['Reed'],
    lockedOut: ['Fern'],
    ceremonies: ['Retrospective'],
  });
  expect(routed('43').agents).toEqual(['Fern']);
  expect(box.squad('ceremony', 'run', 'retro', '--task', '#42')).toContain(
    "Wren rejected Fern's work: No checks",
  );
  expect(routed('42').ceremonies).toEqual([]);

  box.squad('lockout', 'reject', '42', '--author', 'Reed', '--by', 'Wren');
  expect(routed('42')).toMatchObject({ agents: [], strategy: 'escalate', ceremonies: ['Retrospective'] });
  box.squad('lockout', 'override', '42', '--author', 'Fern');
  expect(routed('42')).toMatchObject({ agents: ['Fern'], lockedOut: ['Reed'] });
  box.squad('lockout', 'approve', '42', '--by', 'Wren');
  expect(box.json('lockout', 'status')).toEqual([]);
});

test('only those with authority reject, approve and override', async () => {
  const workspace = await open(shop());
  const task = 'login';
  await expect(rejectWork(workspace, { task, author: 'Fern', by: 'Reed' })).rejects.toThrow('no authority');
  await expect(rejectWork(workspace, { task, author: 'Moss', by: 'Moss' })).rejects.toThrow('own work');
  await rejectWork(workspace, { task, author: 'Fern', by: 'Wren' });
  await expect(approveWork(workspace, { task, by: 'Moss' })).rejects.toThrow('cannot lift');
  await expect(overrideLockout(workspace, { task, by: 'Wren' })).rejects.toThrow('Only a person');
  await rejectWork(workspace, { task, author: 'Reed', by: 'Ada Quill' });
  expect((await approveWork(workspace, { task, by: 'Wren' })).lockedOut).toEqual(['Reed']);
  expect((await approveWork(workspace, { task })).lockedOut).toEqual([]);
});

test('a revision is assigned to, and submitted by, someone who is not locked out', async () => {
  const workspace = await open(shop());
  await rejectWork(workspace, { task: '7', author: 'Fern', by: 'Wren' });
  for (const operation of [assignRevision, submitRevision])
    await expect(operation(workspace, { task: '7', member: 'Fern' })).rejects.toThrow('locked out');
  await assignRevision(workspace, { task: '7', member: 'Moss' });
  expect((await route(workspace, { text: 'fix the API for #7' })).agents).toEqual(['Moss']);
  await submitRevision(workspace, { task: '7', member: 'Moss' });
  expect(await lockoutStatus(workspace)).toMatchObject([{ revision: { member: 'Moss', submitted: true } }]);
});

test('branches merge without conflict, and an approval lifts only what it saw', () => {
  const box = shop();
  box.squad('lockout', 'reject', '1', '--author', 'Fern', '--by', 'Wren');
  box.commit().git('checkout', '-qb', 'other');
  box.squad('lockout', 'reject', '1', '--author', 'Reed', '--by', 'Moss');
  box.commit().git('checkout', '-q', 'main');
  box.squad('lockout', 'approve', '1', '--by', 'Wren');
  box.commit().git('merge', '-q', '--no-edit', 'other');
  expect(box.json('lockout', 'status')).toMatchObject([{ lockedOut: ['Reed'] }]);
});

test.each(['con', '../../x', '日本語'.repeat(60)])('the task %s has a safe key', async (task) => {
  const workspace = await open(shop());
  await rejectWork(workspace, { task, author: 'Fern', by: 'user' });
  expect(await lockoutStatus(workspace)).toMatchObject([{ task, lockedOut: ['Fern'] }]);
});

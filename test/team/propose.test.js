import { expect, test } from 'vitest';
import { newCharter } from '../../src/team/new-charter.ts';
import { proposeTeam } from '../../src/team/propose-team.ts';
import { ROLE_PROFILES } from '../../src/team/role-profiles.ts';
import { Sandbox } from '../support/sandbox.js';
import { teamRepository } from '../support/teams.js';

const FULL_STACK = {
  'package.json':
    '{"scripts":{"test":"vitest"},"dependencies":{"react":"1","express":"1"},"devDependencies":{"vitest":"1"}}',
  'README.md': '',
  'src/api/users.ts': '',
};

test.each([
  [{}, '', []],
  [{ 'package.json': '{"keywords":["react"]}', 'node_modules/a/test/a.js': '' }, '', []],
  [{ 'requirements.txt': 'Django==5\npytest\n' }, '', ['Backend', 'Tester']],
  [{ 'web/App.svelte': '', 'docs/a.md': '' }, '', ['Frontend', 'DevRel']],
  [{}, 'A React + Node.js API with PostgreSQL', ['Frontend', 'Backend']],
  [{}, 'An LLM gateway for payments', ['Security', 'Prompter']],
  [FULL_STACK, 'with security, devops and UX', ['Frontend', 'Backend', 'Tester', 'DevRel']],
])('proposal %#', async (files, description, optional) => {
  const { members } = await proposeTeam(new Sandbox().write(files).dir, description);
  expect(members.map(({ name }) => name)).toEqual(['Lead', 'Core', ...optional, 'Scribe']);
  expect(members.every(({ reason }) => reason.length > 10)).toBe(true);
});

test('each built-in role has a charter of its own, by id and by title', () => {
  for (const [id, { title, tagline }] of Object.entries(ROLE_PROFILES))
    for (const role of [id, title]) expect(newCharter({ name: 'Wren', role })).toContain(tagline);
});

test('charters and rules fit what was found', () => {
  const box = Sandbox.repository().write(FULL_STACK);
  box.squad('init', '--yes');
  expect(box.read('.squad/agents/backend/charter.md')).toMatch(/Express[^]*src\/api[^]*npm test/);
  expect(box.json('route', '--file', 'src/api/users.ts').agents).toEqual(['Backend']);
});

test('a second init adds only roles that are missing and were not retired', () => {
  const box = teamRepository('local', { 'a.test.js': '' });
  box.squad('cast', 'retire', 'Moss');
  const before = box.read('.squad/team.md');
  box.squad('init', '--yes');
  expect(box.read('.squad/team.md').startsWith(before)).toBe(true);
  expect(box.json('cast').map(({ name }) => name)).toEqual(['Wren', 'Core', 'DevRel', 'Scribe']);
});

test('init names the roles that it had no place for, until they are hired', () => {
  const box = Sandbox.repository().write(FULL_STACK);
  const init = () => box.trySquad('init', '--yes', 'with security and UX').stderr;
  expect(init()).toContain('leaves out Security, Designer.');
  box.squad('cast', '--role', 'Security');
  expect(init()).toContain('leaves out Designer.');
});

import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Sandbox, SQUAD_BIN } from '../support/sandbox.js';
import { ROSTER, shop } from './support.js';

const config = (role = 'Engineer', from = '@bradygaster/squad-sdk') => `
import { defineAgent, defineCasting, defineCeremony, defineRouting, defineSkill, defineSquad, defineTeam } from '${from}';
export default defineSquad({
  team: defineTeam({ name: 'Platform', members: ['@lark', '@tern'] }),
  defaults: { model: 'small' },
  agents: [defineAgent({ name: 'lark', role: '${role}', model: 'big' }), defineAgent({ name: 'tern', role: 'DevRel' })],
  routing: defineRouting({ rules: [{ pattern: 'api-*', agents: ['@lark'] }], defaultAgent: '@tern' }),
  ceremonies: [defineCeremony({ name: 'Standup', schedule: '0 9 * * 1', agenda: 'Blockers' })],
  casting: defineCasting({ allowlistUniverses: ['Birds'] }),
  skills: [defineSkill({ name: 'retry', description: 'a: "b"', domain: 'http', content: 'Back off.' })],
});`;

test.each([
  ['squad.config.ts', '@bradygaster/squad-sdk'],
  ['squad.config.js', '@bradygaster/squad-sdk/builders'],
  ['squad/index.ts', 'squad-engine'],
])('%s, importing %s, builds a working team', (file, from) => {
  const box = Sandbox.repository().write({
    [file]: config('Engineer', from),
    'package.json': '{"type":"module"}',
  });
  const before = box.fingerprint();
  expect(box.trySquad('build', '--check').status).toBe(1);
  box.squad('build', '--dry-run');
  expect(box.fingerprint()).toEqual(before);
  box.squad('build');
  expect(box.json('build').changed).toEqual([]);
  expect(box.json('route', 'api-gateway is down')).toMatchObject({ agents: ['lark'], model: 'big' });
  expect(box.json('route', 'lunch')).toMatchObject({ agents: ['tern'], model: 'small' });
  expect(box.json('ceremony', 'run', 'standup').agenda).toEqual(['Blockers']);
});

test('a first build saves written files, and keeps people, Scribe and memory', () => {
  const box = shop('local', { 'squad.config.ts': config() });
  expect(box.trySquad('build').stderr).toContain('team.md.local-backup');
  expect(box.read('.squad/team.md.local-backup')).toBe(ROSTER);
  expect(box.json('cast').map(({ name }) => name)).toEqual(['lark', 'tern', 'Scribe', 'Ada Quill']);
  expect(box.read('.squad/decisions.md')).toContain('Use Postgres');
  expect(box.trySquad('cast', '--role', 'Dev').stderr).toContain('squad.config.ts');
});

test('init --sdk is up to date, and stays so when people and @copilot join', () => {
  const box = Sandbox.repository().write({ 'docs/a.md': '' });
  box.squad('init', '--yes', '--sdk', 'A "quoted" `${shop}`');
  box.squad('copilot');
  box.squad('cast', '--human', '--name', 'Ada', '--role', 'Legal');
  expect(box.json('build', '--check').changed).toEqual([]);
  expect(box.json('route', '--file', 'docs/a.md').agents).toEqual(['DevRel']);
});

test.each([
  [config(''), 'role: must not be empty'],
  ['export default {', 'squad.config.ts cannot be built'],
  ['export default { version: "1", models: {} }', 'defines no team'],
])('a bad config names its fault and changes nothing', (source, cause) => {
  const box = shop('local', { 'squad.config.ts': source });
  expect(box.trySquad('build')).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(box.git('status', '--porcelain')).toBe('');
});

test('--watch builds after each save, also after a broken one', async () => {
  const box = Sandbox.repository().write({ 'squad.config.ts': config() });
  const child = spawn(process.execPath, [SQUAD_BIN, 'build', '--watch'], { cwd: box.dir });
  onTestFinished(() => child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const until = (read, text) => vi.waitFor(() => expect(read()).toContain(text), 30_000);
  await until(() => output, 'Watching');
  box.write({ 'squad.config.ts': '{' });
  await until(() => output, 'cannot be built');
  box.write({ 'squad.config.ts': config('Architect') });
  await until(() => box.read('.squad/team.md'), 'Architect');
});

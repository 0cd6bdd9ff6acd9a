import * as fs from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { decision, teamRepository } from '../support/teams.js';
import { refused } from './support.js';

test.each([['link'], ['init', '--mode', 'remote']])(
  '%s reads the other team and writes here',
  (...command) => {
    const shared = teamRepository('two-layer');
    const before = shared.fingerprint({ withGitDir: true });
    const box = Sandbox.repository();
    box.squad(...command, relative(box.dir, shared.dir));
    expect(box.read('.github/agents/squad.agent.md')).toContain('Wren');
    box.squad('state', 'append', 'decisions.md', { input: decision('Use Vite') });
    box.squad('upgrade');
    expect(box.read('.squad/decisions.md')).toContain('Use Vite');
    const briefing = box.squad('context', 'wren');
    for (const text of ['Use Postgres', 'Use Vite', 'Lead']) expect(briefing).toContain(text);
    expect(box.trySquad('state', 'write', 'team.md', { input: 'x' }).stderr).toContain('linked team');
    expect(shared.fingerprint({ withGitDir: true })).toEqual(before);
  },
);

test('a link that leads nowhere is an error, and can be replaced or removed', () => {
  const [shared, box] = [teamRepository(), teamRepository()];
  expect(refused(box, 'link', '../nowhere')).toContain('no team');
  expect(refused(box, 'link', '.')).toContain('own team');
  box.squad('link', shared.dir);
  fs.renameSync(shared.dir, `${shared.dir}-moved`);
  expect(refused(box, 'upgrade')).toContain('squad link PATH');
  box.squad('link', `${shared.dir}-moved/.squad`);
  box.squad('link', '--remove');
  expect(JSON.parse(box.read('.squad/config.json'))).toEqual({ version: 1 });
});

test('the personal team is used only when asked for', () => {
  const home = new Sandbox();
  const options = () => ({ env: { SQUAD_HOME: home.dir } });
  const box = Sandbox.repository();
  expect(refused(box, 'export', '--global', options())).toContain('squad init --global');
  box.squad('init', '--global', '--yes', options());
  expect(home.exists('.git')).toBe(true);
  for (const command of ['upgrade', 'status', 'export']) box.squad(command, '--global', options());
  expect(JSON.parse(box.read('squad-export.json')).team_md).toBe(home.read('.squad/team.md'));
  for (const place of [box, home.at('project')])
    expect(place.trySquad('export', options()).stderr).toContain('No squad');

  box.squad('link', home.dir, options());
  box.squad('upgrade', options());
  expect(box.squad('state', 'read', 'team.md', options())).toBe(home.read('.squad/team.md'));
});

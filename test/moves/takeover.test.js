import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { decision, teamRepository } from '../support/teams.js';

const POLICY = '{"casting_policy_version": "1.2", "allowlist_universes": ["Birds"]}';

test("upstream's git-notes team, whose state is on the branch, is taken over whole", () => {
  const box = teamRepository('local', {
    '.squad/config.json': '{"version": 1, "stateBackend": "git-notes"}',
    '.squad/identity/now.md': 'Still a file\n',
    '.squad/log/private.md': 'Never shared\n',
    '.gitignore': `.squad/log/\n# Squad: state owned by squad-state branch (two-layer/orphan backend)\n.squad/decisions.md\n# /Squad: state owned by squad-state branch\n`,
  });
  fs.rmSync(box.path('.squad/decisions.md'));
  const branch = Sandbox.repository()
    .write({ 'decisions.md': decision('On the branch'), 'casting/policy.json': POLICY, 'log/shared.md': 'x' })
    .commit();
  box.git('fetch', '-q', branch.dir, 'main:squad-state');
  const [before, tree] = [box.fingerprint(), box.git('rev-parse', 'squad-state^{tree}')];

  box.squad('upgrade');
  const stored = box.git('ls-tree', '-r', '--name-only', 'squad-state').split('\n');
  expect(stored).toEqual(
    expect.arrayContaining(['decisions.md', 'identity/now.md', 'agents/wren/history.md', 'log/shared.md']),
  );
  expect(stored.filter((key) => /casting|private/.test(key))).toEqual([]);
  expect(JSON.parse(box.read('.squad/casting/policy.json')).allowlist_universes).toEqual(['Birds']);
  expect(box.read('.squad/.scratch/unshared/log/private.md')).toBe('Never shared\n');
  expect(box.read('.gitignore')).not.toContain('decisions.md');
  expect(JSON.parse(box.read('.squad/config.json')).stateBackend).toBe('two-layer');

  box.squad('undo');
  expect([box.fingerprint(), box.git('rev-parse', 'squad-state^{tree}')]).toEqual([before, tree]);
});

test.runIf(process.platform === 'linux')('external state is an error until upgrade takes it in', () => {
  const box = teamRepository('local', {
    '.squad/config.json': '{"version": 1, "stateLocation": "external", "projectKey": "shop"}',
  });
  const profile = new Sandbox().write({ 'squad/projects/shop/decisions.md': decision('Kept outside') });
  expect(box.trySquad('state', 'read', 'decisions.md').stderr).toContain('squad upgrade');
  box.squad('upgrade', { env: { XDG_CONFIG_HOME: profile.dir } });
  expect(
    box
      .squad('state', 'read', 'decisions.md')
      .match(/(?<=### .*: ).*/g)
      .sort(),
  ).toEqual(['Kept outside', 'Use Postgres']);
});

test.each(['first', 'after a teammate'])(
  "upstream's unshared sessions are never published by a clone that upgrades %s",
  (when) => {
    const first = teamRepository('local', {
      '.squad/config.json': '{"version": 1, "stateBackend": "orphan"}',
    });
    const remote = first.addRemote();
    first.git('push', '-qu', 'origin', 'main');
    const branch = Sandbox.repository()
      .write({ 'decisions.md': decision('Shared') })
      .commit();
    branch.git('push', '-q', remote.dir, 'main:squad-state');
    branch.write({ 'sessions/talk.json': '"Private talk"', 'directives.md': '- Be brief.\n' }).commit();
    const box = remote.clone();
    box.git('fetch', '-q', branch.dir, 'main:squad-state');
    for (const clone of [first, box]) clone.git('config', 'squad.hooks', 'false');
    if (when !== 'first') {
      first.squad('upgrade');
      first.commit().git('push', '-q');
      first.squad('sync');
      box.git('pull', '-q');
    }

    expect(box.trySquad('sync').stderr).toMatch(/sessions\/talk.json[^]*squad upgrade/);
    box.squad('upgrade');
    box.squad('hooks', 'install');
    const push = () => box.run('git', ['push', 'origin', '+squad-state']);
    expect(push()).toMatchObject({ status: 1, stderr: expect.stringContaining('squad sync') });
    box.squad('sync');
    expect(push().status).toBe(0);
    expect(box.read('.squad/sessions/talk.json')).toBe('"Private talk"');
    expect(remote.git('show', 'squad-state:directives.md')).toBe('- Be brief.');
    expect(remote.run('git', ['cat-file', '--batch-all-objects', '--batch']).stdout).not.toContain(
      'Private talk',
    );
  },
);

import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HOOK_NAMES, isShellScript, withoutSections, withSection } from '../../src/hooks/sections.ts';
import { connectMcp } from '../support/mcp.js';
import { Sandbox } from '../support/sandbox.js';
import { TEAM_FILES, teamRepository } from '../support/teams.js';
import { commitMemory, count, logSquadCalls, REFUSAL, writeScript } from './support.js';

const HUSKY = join(dirname(createRequire(import.meta.url).resolve('husky')), 'bin.js');
const UPSTREAM =
  '# --- squad-sync-hook ---\n# Notes.\nif [ -z "$X" ]; then\n  if true; then\n    exit 1\n  fi\nfi\n';
const migrate = (box) => box.trySquad('upgrade', '--state-backend', 'orphan');

describe('an existing hook runs as before, and ours runs too', () => {
  const record = 'basename "$0" >seen; echo "$1" >>seen; cat >>seen';
  test.each([
    ['ends in exit 0', `#!/bin/sh\n${record}\nexit 0\n`, 0],
    ['ends in exec', `#!/usr/bin/env bash\nset -eu\n${record}\nexec true`, 0],
    ['ends in a failing command', `#!/bin/sh\n${record}\nfalse\n`, 1],
    [
      'is not a shell script',
      `#!/usr/bin/env node
const fs = require('fs');
fs.writeFileSync('seen', [require('path').basename(process.argv[1]), process.argv[2], fs.readFileSync(0)].join('\\n'));
process.exit(1);\n`,
      1,
    ],
  ])('when it %s', (_, script, status) => {
    const box = teamRepository();
    box.addRemote();
    writeScript(box, '.git/hooks/pre-push', script);
    migrate(box);
    const calls = logSquadCalls(box);
    expect(box.run('git', ['push', '-q', 'origin', 'main']).status).toBe(status);
    const head = box.git('rev-parse', 'HEAD');
    expect(box.read('seen')).toBe(
      `pre-push\norigin\nrefs/heads/main ${head} refs/heads/main ${'0'.repeat(40)}\n`,
    );
    expect(calls()).toEqual(['git-hook sync']);
    box.squad('hooks', 'uninstall');
    expect(box.read('.git/hooks/pre-push')).toBe(script);
    expect(box.git('rev-parse', '--git-path', 'hooks')).toBe('.git/hooks');
  });

  test('when it is a link, also after the repository has moved; a disabled one stays off', () => {
    const box = teamRepository();
    writeScript(box, 'check.sh', '#!/bin/sh\necho checked >&2\n');
    fs.symlinkSync('../../check.sh', box.path('.git/hooks/pre-commit'));
    box.write({ '.git/hooks/post-commit': '#!/bin/sh\necho disabled >&2\n' });
    migrate(box);
    expect(commitMemory(box).stderr).toContain(REFUSAL);
    const calls = logSquadCalls(box);
    expect(box.run('git', ['commit', '--allow-empty', '-qm', 'Work']).stderr).toBe('checked\n');
    expect(calls()).toHaveLength(1);
    fs.renameSync(box.dir, `${box.dir}-moved`);
    const moved = new Sandbox(`${box.dir}-moved`);
    expect(moved.run('git', ['commit', '--allow-empty', '-qm', 'Work']).stderr).toContain('checked\n');
  });
});

describe('husky 9', () => {
  const withHusky = (box) => {
    expect(box.run(process.execPath, [HUSKY]).status).toBe(0);
    return box;
  };

  test('keeps our hooks when it runs again, and the edit of its tracked files is announced', () => {
    const box = withHusky(teamRepository('local', { '.husky/pre-commit': 'echo linted >&2\n' }));
    expect(migrate(box).stderr).toContain('.husky/pre-commit');
    expect(box.git('status', '--porcelain')).toBe('');
    expect(commitMemory(withHusky(box)).stderr).toContain(REFUSAL);
    expect(box.git('config', 'core.hooksPath')).toBe('.husky/_');
    const withoutSquad = withHusky(box.clone());
    expect(withoutSquad.run('git', ['commit', '--allow-empty', '-qm', 'Work'])).toMatchObject({
      status: 0,
      stderr: 'linted\n',
    });
  });

  test('does not leave a checkout of the state branch unguarded', () => {
    const box = withHusky(teamRepository('local', { '.husky/pre-commit': 'true\n' }));
    migrate(box);
    const state = new Sandbox();
    withHusky(box).git('worktree', 'add', '-q', state.dir, 'squad-state');
    box.squad('state', 'append', 'decisions.md', { input: 'Newer\n' });
    state.write({ 'directives.md': '- Be brief.\n' }).git('add', '.');
    expect(state.run('git', ['commit', '-qm', 'By hand']).stderr).toContain('would undo newer entries');
    box.squad('hooks', 'uninstall');
    expect(box.read('.git/config')).not.toContain('includeIf');
  });

  test('that arrives later is noticed by the next write, which edits no tracked file', () => {
    const box = withHusky(
      teamRepository('orphan').write({ '.husky/pre-commit': 'echo linted >&2\n' }),
    ).commit();
    box.squad('state', 'append', 'decisions.md', { input: 'More\n' });
    expect(box.git('status', '--porcelain')).toBe('');
    expect(commitMemory(withHusky(box)).stderr).toContain(REFUSAL);
    expect(box.run('git', ['commit', '--allow-empty', '-qm', 'Work']).stderr).toBe('linted\n');
  });
});

test('a global hooks folder is left alone and still runs, from a linked work tree too', () => {
  const global = new Sandbox();
  writeScript(global, 'hooks/commit-msg', '#!/bin/sh\necho global >&2\n');
  global.write({
    config: `[user]\nname = T\nemail = t@example.com\n[core]\nhooksPath = ${global.path('hooks')}\n`,
  });
  const env = { GIT_CONFIG_GLOBAL: global.path('config') };
  const box = teamRepository('orphan');
  const linked = new Sandbox();
  box.squad('hooks', 'uninstall');
  box.git('worktree', 'add', '-q', linked.dir);
  const before = global.fingerprint();
  linked.squad('hooks', 'install', { env });
  expect(global.fingerprint()).toEqual(before);
  for (const checkout of [box, linked]) {
    expect(commitMemory(checkout, { env }).stderr).toContain(REFUSAL);
    expect(checkout.run('git', ['commit', '--allow-empty', '-qm', 'Work'], { env }).stderr).toBe('global\n');
  }
});

test("installing again, or over upstream's sections, leaves one copy, and uninstalling leaves the user's bytes", () => {
  const box = teamRepository('orphan');
  const own = '#!/bin/sh\r\necho caf\xe9\n\n';
  writeScript(box, '.git/hooks/pre-commit', Buffer.from(`${own}\n${UPSTREAM}\n${UPSTREAM}`, 'latin1'));
  writeScript(box, '.git/hooks/post-merge', `#!/bin/sh\n${UPSTREAM}`);
  for (let round = 0; round < 3; round++) box.squad('hooks', 'install');
  expect(count(box.read('.git/hooks/pre-commit'), '>>> squad')).toBe(1);
  expect(box.read('.git/hooks/pre-commit')).not.toContain('squad-sync-hook');
  box.squad('hooks', 'uninstall');
  box.squad('state', 'append', 'decisions.md', { input: 'More\n' });
  expect(fs.readFileSync(box.path('.git/hooks/pre-commit'), 'latin1')).toBe(own);
  expect(HOOK_NAMES.filter((name) => box.exists(`.git/hooks/${name}`))).toEqual(['pre-commit']);
});

test('a section comes out of any script as it went in', async () => {
  const line = fc.constantFrom(
    '#!/bin/sh\n',
    '#!/bin/bash\r\n',
    '\n',
    'fi\n',
    '# <<< squad\n',
    'exit 0',
    '\xff',
  );
  const script = fc
    .array(line)
    .map((lines) => lines.join(''))
    .filter(isShellScript);
  await fc.assert(
    fc.property(script, fc.constantFrom(...HOOK_NAMES), (text, name) => {
      expect(withoutSections(withSection(withSection(text, name), name))).toBe(text);
    }),
    { seed: 1 },
  );
});

test('the first write in a new clone installs the hooks and says so, unless they are declined', async () => {
  const origin = teamRepository('orphan');
  const write = (box) => box.trySquad('state', 'append', 'decisions.md', { input: 'More\n' });
  const [clone, declined, overMcp] = [
    origin.clone(),
    origin.clone('-c', 'squad.hooks=false'),
    origin.clone(),
  ];
  clone.squad('state', 'read', 'decisions.md');
  expect(clone.exists('.git/hooks/pre-commit')).toBe(false);
  expect(write(clone).stderr).toContain('Installed git hooks');
  expect(write(clone).stderr).toBe('');
  expect(clone.json('undo', '--list')).toHaveLength(2);
  expect(commitMemory(clone).stderr).toContain(REFUSAL);
  expect(write(declined).stderr).toBe('');
  expect(declined.exists('.git/hooks/pre-commit')).toBe(false);

  const { call } = await connectMcp(overMcp);
  await call('squad_state_append', { key: 'decisions.md', content: 'More\n' });
  expect(overMcp.exists('.git/hooks/pre-commit')).toBe(true);
});

test('a write succeeds where hooks cannot be installed', () => {
  const clone = teamRepository('orphan').clone();
  fs.rmSync(clone.path('.git/hooks'), { recursive: true });
  clone.write({ '.git/hooks': 'not a folder' });
  const result = clone.trySquad('state', 'append', 'decisions.md', { input: 'More\n' });
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('Could not set up') });
  expect(clone.squad('state', 'read', 'decisions.md')).toContain('More');
});

test('hooks stay for as long as one team of the repository is on a git backend', () => {
  const box = Sandbox.repository();
  const [a, b] = ['apps/a', 'apps/b c'].map((folder) => box.at(folder).write(TEAM_FILES));
  box.commit();
  for (const team of [a, b]) migrate(team);
  a.squad('upgrade', '--state-backend', 'local');
  expect(commitMemory(b).stderr).toContain(`squad doctor --fix --team-root '${b.dir}'`);
  expect(commitMemory(a).status).toBe(0);
  box.commit().squad('--team-root', b.dir, 'upgrade', '--state-backend', 'local');
  expect(box.exists('.git/hooks/pre-commit')).toBe(false);
  expect(b.git('check-attr', 'merge', '.squad/decisions.md')).toContain('merge: squad');
});

test('uninstalling can be undone, and works where the backend cannot be opened', () => {
  const box = teamRepository('orphan');
  box.squad('hooks', 'uninstall');
  box.squad('undo');
  expect(commitMemory(box).stderr).toContain(REFUSAL);
  box.git('branch', '-qD', 'squad-state');
  box.squad('hooks', 'uninstall');
  expect(box.exists('.git/hooks/pre-commit')).toBe(false);
});

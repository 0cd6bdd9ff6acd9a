import * as fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { COORDINATOR, edit } from './support.js';

let healthy;
const problems = (box, ...flags) =>
  box.json('doctor', ...flags).findings.map(({ severity, problem }) => `${severity}: ${problem}`);

beforeAll(() => {
  healthy = teamRepository();
  healthy.squad('upgrade');
  healthy.commit();
});

test('an upgraded team is healthy', () => {
  expect(healthy.squad('heartbeat', '--strict')).toContain('The team is healthy.');
});

test.each([
  [/^error: .*config\.json is not valid JSON/, { '.squad/config.json': '{' }],
  [
    /^error: Kite is on the roster and has no charter/,
    { '.squad/team.md': `${TEAM_FILES['.squad/team.md']}| Kite | Dev | — | Active |\n` },
  ],
  [
    /^error: routing.md.*"Docs" to Kite/,
    { '.squad/routing.md': `${TEAM_FILES['.squad/routing.md']}| Docs | Kite | readme |\n` },
  ],
  [/^error: .*registry\.json is not valid JSON/, { '.squad/casting/registry.json': '[' }],
  [/^error: .*squad-state/, { '.squad/config.json': '{"stateBackend":"orphan"}' }],
  [/^error: decisions.md holds the markers/, { '.squad/decisions.md': '<<<<<<< a\n=======\n>>>>>>> b\n' }],
])('%s is reported once, and fails only --strict', (expected, files) => {
  const box = healthy.clone().write(files);
  expect(problems(box).filter((problem) => expected.test(problem))).toHaveLength(1);
  expect(box.trySquad('doctor', '--strict').status).toBe(1);
});

test('an empty roster is advice', () => {
  const box = healthy.clone().write({ '.squad/team.md': '## Members\n', '.squad/routing.md': '# Routing\n' });
  expect(box.squad('doctor', '--strict')).toContain('Nobody has been hired yet');
});

test('--fix is previewed, repairs what is safe, and is undone', () => {
  const box = healthy.clone();
  for (const file of [COORDINATOR, '.mcp.json', '.gitignore', '.squad/casting'])
    fs.rmSync(box.path(file), { recursive: true });
  const before = box.fingerprint();
  expect(box.squad('doctor', '--fix', '--dry-run')).toContain('squad_state');
  expect(box.fingerprint()).toEqual(before);
  expect(problems(box, '--fix')).toEqual([]);
  expect(box.read(COORDINATOR)).toBe(healthy.read(COORDINATOR));
  box.squad('undo');
  expect(box.fingerprint()).toEqual(before);
});

test('on a git backend it finds lost hooks, strays and unshared memory', () => {
  const box = teamRepository('orphan').write({ '.squad/decisions.md': decision('A stray') });
  fs.rmSync(box.path('.git/hooks'), { recursive: true });
  expect(problems(box)).toEqual([
    expect.stringMatching(/^advice: .*work tree has decisions\.md/),
    expect.stringMatching(/^error: .*hooks/),
    expect.stringMatching(/^advice: There is no remote/),
  ]);
  expect(box.exists('.squad/decisions.md')).toBe(true);
  expect(problems(box, '--fix', '--strict')).toHaveLength(1);
  expect(box.git('show', 'squad-state:decisions.md')).toMatch(/Use Postgres[^]*A stray/);
});

test.each(['uncommitted', 'committed'])(
  "--fix takes in a teammate's %s entries when the move arrives (M3)",
  (kind) => {
    const mover = teamRepository();
    const remote = mover.addRemote();
    mover.git('push', '-q', 'origin', 'main');
    const teammate = remote.clone();
    mover.squad('upgrade', '--state-backend', 'orphan');
    mover.git('push', '-q', '--no-verify', 'origin', 'main', 'squad-state');
    edit(teammate, '.squad/decisions.md', (text) => text + decision('Mine'));
    if (kind === 'committed') teammate.commit();
    expect(teammate.run('git', ['pull', '--no-rebase']).status).not.toBe(0);

    expect(teammate.json('doctor', '--fix').fixed).toContainEqual(
      expect.objectContaining({ repair: 'rescue' }),
    );
    teammate.git(...(kind === 'committed' ? ['commit', '--no-edit'] : ['pull', '--no-rebase']));
    expect(teammate.git('status', '--porcelain')).toBe('');
    expect(teammate.squad('state', 'read', 'decisions.md')).toMatch(/Use Postgres[^]*Mine/);
  },
);

test('a branch from before the move is told to merge, and --fix leaves its files alone', () => {
  const box = teamRepository();
  box.git('branch', 'old');
  box.squad('upgrade', '--state-backend', 'orphan');
  box.git('checkout', '-q', 'old');
  expect(problems(box, '--fix')).toEqual([
    expect.stringMatching(/^advice: This branch is from before/),
    expect.stringMatching(/^advice: There is no remote/),
  ]);
  expect(box.git('status', '--porcelain')).toBe('');
});

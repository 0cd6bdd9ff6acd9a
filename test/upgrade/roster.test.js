import { expect, test } from 'vitest';
import { TEAM_FILES, teamRepository } from '../support/teams.js';
import { changedPaths, edit, sha256 } from './support.js';

const TEAM = '.squad/team.md';
const outcomes = (box, ...args) => box.json('roster', ...args).map(({ outcome }) => outcome);

test('adding keeps a backup and provenance, and the last removal restores the bytes', () => {
  const original = `\uFEFF${TEAM_FILES[TEAM].trimEnd().replaceAll('\n', '\r\n')}`;
  const box = teamRepository('local', { [TEAM]: original, '.squad/agents/Rai/charter.md': '# Mine\n' });
  const before = box.fingerprint();
  expect(box.squad('roster', 'add', 'rai', '--dry-run')).toContain('+| Rai |');
  expect(box.fingerprint()).toEqual(before);

  expect(outcomes(box, 'add', 'Rai')).toEqual(['added']);
  expect(outcomes(box, 'add', 'all')).toEqual(['present', 'added']);
  expect(box.read(TEAM)).toContain('.squad/agents/Rai/charter.md');
  expect(box.read(`${TEAM}.roster-backup`)).toBe(original);
  const provenance = JSON.parse(box.read('.squad/.roster-provenance.json'));
  expect(provenance).toMatchObject({
    originalSha256: sha256(original),
    appliedSha256: sha256(box.read(TEAM)),
    diverged: false,
  });
  for (const { line } of provenance.additions) expect(box.read(TEAM).split('\r\n')).toContain(line);

  expect(outcomes(box, 'remove', 'all')).toEqual(['removed', 'removed']);
  expect(changedPaths(before, box.fingerprint())).toEqual(['.squad/agents/fact-checker/charter.md']);
});

test("other edits to team.md and the user's own rows stay", () => {
  const team = `${TEAM_FILES[TEAM]}| FACT CHECKER | Mine | — | Active |\n`;
  const box = teamRepository('local', { [TEAM]: team });
  expect(outcomes(box, 'add', 'all')).toEqual(['added', 'present']);
  edit(box, TEAM, (text) => `${text}\nNotes\n`);
  expect(outcomes(box, 'uninstall', 'all')).toEqual(['removed', 'kept']);
  expect(box.read(TEAM)).toBe(`${team}\nNotes\n`);
  expect(box.trySquad('roster', 'add', 'wren').stderr).toContain('not an optional built-in');
});

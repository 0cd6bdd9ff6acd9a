import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultCeremonies, parseCeremonies, setEnabled } from '../../src/team/ceremonies.ts';
import { addRosterRow } from '../../src/team/roster-edits.ts';
import { parseRoster } from '../../src/team/roster.ts';
import { setRoutingRule } from '../../src/team/routing-edits.ts';
import { parseRouting } from '../../src/team/routing.ts';
import { ROSTER, ROUTING, shop } from './support.js';

const withCr = (text) => text.replaceAll('\n', '\r');

test('files whose lines end in CR alone are read, and edits keep those endings', () => {
  const box = shop('local', { '.squad/team.md': withCr(ROSTER), '.squad/routing.md': withCr(ROUTING) });
  expect(box.json('route', 'add an endpoint').agents).toEqual(['Fern']);
  box.squad('roster', 'add', 'rai');
  expect(box.json('route', 'Rai, look').agents).toEqual(['Rai']);
  box.squad('roster', 'remove', 'rai');
  expect(box.read('.squad/team.md')).toBe(withCr(ROSTER));
  box.squad('cast', 'rename', 'Fern', 'Lark');
  expect(box.read('.squad/routing.md')).toBe(withCr(ROUTING.replaceAll('Fern', 'Lark')));
});

test.each([
  ['team.md', ROSTER],
  ['routing.md', ROUTING],
  ['ceremonies.md', defaultCeremonies()],
  ['agents/moss/charter.md', '# Moss\n'],
  ['config.json', '{}'],
])('%s in UTF-16 is refused, not read as empty', (file, text) => {
  const box = shop().write({ [`.squad/${file}`]: Buffer.from(`\ufeff${text}`, 'utf16le') });
  expect(box.trySquad('route', 'testing').stderr).toContain(`${file} is UTF-16`);
});

const RULE_ROW = /^\|[-| ]+\n/gm;

function readAfterEdits(respell) {
  const [roster, routing, ceremonies] = [ROSTER, ROUTING, defaultCeremonies()].map(respell);
  const members = parseRoster(addRosterRow(roster, { name: 'Lark', role: 'Docs', status: '✅ Active' }).text);
  const { rules } = parseRouting(setRoutingRule(routing, { subject: 'Billing', owners: ['Lark'] }));
  const [, retro] = parseCeremonies(ceremonies);
  const read = [members, rules, parseCeremonies(setEnabled(ceremonies, retro.name, false))];
  return JSON.stringify(read, (key, value) => (key === 'line' ? undefined : value)).toLowerCase();
}

test.each([
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['capitals', (text) => text.replace(/^(?:#.*|\|.*(?=\n\| ?-))/gm, (line) => line.toUpperCase())],
  ['a title on top', (text) => `---\ntitle: Ours\n---\n# Our squad\n\nDraft 2\n\n${text}`],
  ['no blank lines', (text) => text.replace(/\n+/g, '\n')],
  ['blank lines everywhere', (text) => text.replaceAll('\n', '\n\n')],
  ['tabs and indents', (text) => text.replaceAll(' | ', '\t|\t').replace(/^/gm, '  ')],
  ['no-break spaces', (text) => text.replaceAll(' ', '\u00a0')],
  ['no rule under the header', (text) => text.replace(RULE_ROW, '')],
  ['smart dashes in the rule', (text) => text.replace(RULE_ROW, (row) => row.replace(/-+/g, '—'))],
  [
    'a rule under every row',
    (text) => text.replace(/^\|.*\n/gm, (row) => row + row.replace(/[^|\n]+/g, '---')),
  ],
])('tables with %s are read and edited like clean ones', (_, respell) => {
  expect(readAfterEdits(respell)).toBe(readAfterEdits((text) => text));
});

test.each(['-->', '—>', '⇒'])('%s is an arrow', (arrow) => {
  expect(parseRouting(`- **Billing** ${arrow} Wren AND Moss`).rules).toMatchObject([
    { owners: ['Wren', 'Moss'] },
  ]);
});

test('a file name in another letter case is found or named', () => {
  const box = shop();
  renameSync(join(box.dir, '.squad/team.md'), join(box.dir, '.squad/Team.md'));
  const { stdout, stderr } = box.trySquad('cast');
  expect(stdout + stderr).toMatch(/Fern|Rename it to "team.md"/);
});

test('settings in another letter case hold, and such keys are named', () => {
  const hire = (policy) =>
    shop('local', { '.squad/casting/policy.json': JSON.stringify(policy) }).trySquad(
      'cast',
      '--role',
      'Security',
    ).stderr;
  const full = { allowlist_universes: ['Birds'], universe_capacity: { birds: 0 } };
  expect(hire({ ...full, overflow_strategy: 'Reject ' })).toContain('has no place left');
  expect(hire({ allowlistUniverses: ['Birds'] })).toContain('Spell it "allowlist_universes"');
  const box = shop().write({ '.squad/config.json': '{ "default_model": "large" }' });
  expect(box.trySquad('route', 'testing').stderr).toContain('Spell it "defaultModel"');
});

test('status says once that work is waiting', () => {
  const box = shop();
  box.squad('handoff', 'add', 'Sign it off', '--to', 'ada');
  expect(box.squad('status')).toMatch(/^Handoff +Waiting for Ada Quill/m);
});

import { expect, test } from 'vitest';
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
])('%s in UTF-16 is refused, not read as empty', (file, text) => {
  const box = shop().write({ [`.squad/${file}`]: Buffer.from(`\ufeff${text}`, 'utf16le') });
  expect(box.trySquad('route', 'testing').stderr).toContain(`${file} is UTF-16`);
});

test('status says once that work is waiting', () => {
  const box = shop();
  box.squad('handoff', 'add', 'Sign it off', '--to', 'ada');
  expect(box.squad('status')).toMatch(/^Handoff +Waiting for Ada Quill/m);
});

import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

const CACHE = `squad/compiled/${process.version}-${process.arch}/cast`;

function team() {
  const [box, caches] = [Sandbox.repository(), new Sandbox()];
  box.squad('init', '--yes');
  return { caches, cast: (folder = caches.dir) => box.squad('cast', { env: { XDG_CACHE_HOME: folder } }) };
}

test('compiled code is stored by the second run and then reused', () => {
  const { caches, cast } = team();
  const first = cast();
  expect(cast()).toBe(first);
  const { ino } = fs.statSync(caches.path(CACHE));
  expect(cast()).toBe(first);
  expect(fs.statSync(caches.path(CACHE)).ino).toBe(ino);
});

test.each([
  ['cut short', (text) => text.slice(0, -1000)],
  ['empty', () => ''],
  ['from another build', (text) => text.replace('{"build":"', '{"build":"other')],
])('a cache that is %s is replaced', (_, damage) => {
  const { caches, cast } = team();
  const first = cast();
  const read = () => fs.readFileSync(caches.path(CACHE), 'latin1');
  const damaged = damage(read());
  fs.writeFileSync(caches.path(CACHE), damaged, 'latin1');
  expect(cast()).toBe(first);
  expect(read() === damaged).toBe(false);
});

test('a cache folder that cannot be made changes nothing', () => {
  const { caches, cast } = team();
  expect(cast(caches.write({ file: '' }).path('file'))).toBe(cast());
});

// What 10,000 appends of 500 bytes add to .git, with no maintenance but what Squad starts itself.
import { setTimeout as sleep } from 'node:timers/promises';
import { openSquad } from '../dist/index.js';
import { entry, SIZES } from './support/generate-team.js';
import { elapsed, printTable, run } from './support/measure.js';
import { git, ours, teamRepository } from './support/scratch.js';

const APPENDS = 10_000;
const megabytes = (root) => Number.parseInt(run(root, ['du', '-sk', '.git'])) / 1000;

const rows = [];
for (const keys of [20, 1]) {
  const root = teamRepository(SIZES.small);
  ours.run(root, ['upgrade', '--state-backend', 'orphan']);
  const { state } = await openSquad({ cwd: root });
  const before = megabytes(root);
  const time = await elapsed(async () => {
    for (let n = 0; n < APPENDS; n++)
      await state.append(`agents/agent${n % keys}/history.md`, `${entry().padEnd(499).slice(0, 499)}\n`);
  });
  await sleep(20_000);
  const unattended = megabytes(root) - before;
  git(root, 'gc', '--quiet');
  const [text, packed] = [(APPENDS * 500) / 1e6, megabytes(root) - before];
  rows.push([`${keys}`, time / APPENDS, text, unattended, packed, `${(packed / text).toFixed(1)}x`]);
}
printTable(
  'Growth of .git',
  ['Keys', 'ms per append', 'Text, MB', 'Left alone, MB', 'After the next gc, MB', 'Against the text'],
  rows,
);

import { test, vi } from 'vitest';
import { memoryWorld } from './memory-world.js';
import { runSchedule } from './run-schedule.js';

const SCHEDULES = Number(process.env.SQUAD_TEST_SCHEDULES ?? 1000);
const BATCH = 250;

// Commit ids decide the order of merge bases, and they depend on the clock.
vi.setSystemTime('2031-04-10');

const batches = Array.from({ length: Math.ceil(SCHEDULES / BATCH) }, (_, index) => [
  index * BATCH + 1,
  Math.min((index + 1) * BATCH, SCHEDULES),
]);

test.each(batches)('clones agree with the model in schedules %i to %i', async (first, last) => {
  for (let seed = first; seed <= last; seed++) await runSchedule(seed, memoryWorld);
});

test.each([1407, 1962, 2218, 2932])(
  'archived bullets stay apart from the entry above them in schedule %i',
  (seed) => runSchedule(seed, memoryWorld),
);

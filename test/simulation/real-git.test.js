import { test } from 'vitest';
import { gitWorld } from './git-world.js';
import { runSchedule } from './run-schedule.js';

const SEEDS = Array.from({ length: 15 }, (_, index) => index + 1);

test.each(SEEDS)('real clones agree with the model in schedule %i', (seed) => runSchedule(seed, gitWorld));

import * as z from 'zod/mini';

// Node's timers fire at once when set past about 24 days.
const MAX_MINUTES = 30_000;
const HINT = `must be a number of minutes, above 0 and at most ${MAX_MINUTES}`;

export const minutes = z.number(HINT).check(z.positive(HINT), z.maximum(MAX_MINUTES, HINT));

/** In a file that people write, the number may be in quotes. */
export const writtenMinutes = z.pipe(
  z.transform((value) => (typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value)),
  minutes,
);

export const DEFAULT_INTERVAL = 10;
export const DEFAULT_TIMEOUT = 30;

export function toMilliseconds(count: number): number {
  return Math.ceil(count * 60_000);
}

import { isTime } from './managed.ts';

export type Fields = Record<string, unknown>;

/** A fact that the files do not prove. The message names the entry and the remedy. */
export class Unproven extends Error {}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A string that says something, trimmed. */
export function textOf(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

/** For comparing names. */
export function folded(name: string): string {
  return name.normalize('NFC').trim().toLowerCase();
}

/** The time that `fields` gives under any of `keys`, as it was written. Several must be the same instant. */
export function timeIn(fields: Fields, keys: readonly string[], label: string): string | undefined {
  const present = keys.filter((key) => fields[key] !== undefined && fields[key] !== null);
  const times = present.map((key) => {
    const value = fields[key];
    if (isTime(value)) return value;
    throw new Unproven(`${label} has ${JSON.stringify(value)} for ${key}. Write it as an ISO-8601 time.`);
  });
  if (new Set(times.map(Date.parse)).size > 1)
    throw new Unproven(`${label} has different times in ${present.join(' and ')}. Keep the right one.`);
  return times[0];
}

/** Converts each item, and adds to `problems` why any cannot be, so that all are reported at once. */
export function proven<Item, Result>(
  items: Iterable<Item>,
  problems: string[],
  convert: (item: Item) => Result,
): Result[] {
  const results: Result[] = [];
  for (const item of items) {
    try {
      results.push(convert(item));
    } catch (error) {
      if (!(error instanceof Unproven)) throw error;
      problems.push(error.message);
    }
  }
  return results;
}

import { align, hunksOf, NEW, pairLeftovers, uniquePairs, type Origins } from './align.ts';

/**
 * Finds each later entry's earlier self, given their identities: unchanged, moved, edited or retitled.
 * The preamble, which has no heading, must come first in both lists.
 */
export function matchEntries(before: string[], after: string[]): Origins {
  const origins = new Int32Array(after.length);
  origins.set(
    align(before.slice(1), after.slice(1)).map((origin) => (origin === NEW ? NEW : origin + 1)),
    1,
  );
  pairLeftovers(before, after, origins, (identity) => identity);
  if (!origins.includes(NEW)) return origins;
  pairBySharedLines(before, after, origins);
  pairInPlace(before.map(headingOf), after.map(headingOf), origins);
  pairInPlace(distinctBodies(before), distinctBodies(after), origins);
  return origins;
}

export function headingOf(identity: string): string {
  return identity.split('\n', 1)[0]!;
}

function bodyLines(identity: string): string[] {
  return identity.split('\n').slice(1).filter(Boolean);
}

/** Titles repeat (`### User directive`), so among namesakes the one with most lines in common wins. */
function pairBySharedLines(before: string[], after: string[], origins: Origins): void {
  const taken = new Set(origins);
  const owners = new Map<string, Map<string, number>>();
  before.forEach((identity, index) => {
    if (taken.has(index)) return;
    const ownerOfLine = owners.get(headingOf(identity)) ?? new Map<string, number>();
    owners.set(headingOf(identity), ownerOfLine);
    for (const line of new Set(bodyLines(identity)))
      ownerOfLine.set(line, ownerOfLine.has(line) ? NEW : index);
  });

  const candidates = after.flatMap((identity, index) => {
    const ownerOfLine = origins[index] === NEW && owners.get(headingOf(identity));
    if (!ownerOfLine) return [];
    const shared = new Map<number, number>();
    for (const line of bodyLines(identity)) {
      const owner = ownerOfLine.get(line) ?? NEW;
      if (owner !== NEW) shared.set(owner, (shared.get(owner) ?? 0) + 1);
    }
    return [...shared].map(([origin, count]) => ({ index, origin, count }));
  });
  for (const { index, origin } of candidates.sort((a, b) => b.count - a.count)) {
    if (origins[index] !== NEW || taken.has(origin)) continue;
    origins[index] = origin;
    taken.add(origin);
  }
}

/** Pairs leftovers with equal keys that stand between the same neighbours. */
function pairInPlace(before: (string | undefined)[], after: (string | undefined)[], origins: Origins): void {
  const placed = { before: before.map(nowhere), after: after.map(nowhere) };
  hunksOf(origins, before.length).forEach(({ from, to, start, end }, hunk) => {
    for (let index = from; index < to; index++)
      placed.before[index] = before[index] && `${hunk} ${before[index]}`;
    for (let index = start; index < end; index++)
      placed.after[index] = after[index] && `${hunk} ${after[index]}`;
  });
  pairLeftovers(placed.before, placed.after, origins, (key) => key);
}

function nowhere(): string | undefined {
  return undefined;
}

/** A body identifies a retitled entry only if no other entry has it. */
function distinctBodies(identities: string[]): (string | undefined)[] {
  const bodies = identities.map((identity) => identity.slice(headingOf(identity).length));
  const unique = uniquePairs(bodies, bodies);
  return bodies.map((body, index) => (body && unique[index] !== NEW ? body : undefined));
}

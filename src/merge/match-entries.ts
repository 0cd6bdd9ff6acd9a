import { align, hunksOf, NEW, pairLeftovers, uniquePairs, type Origins } from './align.ts';
import { isSignature } from './lines.ts';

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
  pairBareHeadings(before, after, origins);
  pairInPlace(distinctBodies(before), distinctBodies(after), origins);
  return origins;
}

export function headingOf(identity: string): string {
  return identity.split('\n', 1)[0]!;
}

/** The lines that can tell an entry from its namesakes. */
function tellingLines(identity: string): string[] {
  return identity.split('\n').filter((line, index) => index > 0 && line && !isSignature(line));
}

/** For each entry, a number that it shares with the entries that stand between the same unchanged neighbours. */
interface Gaps {
  before: Int32Array;
  after: Int32Array;
}

function gapsOf(origins: Origins, beforeLength: number): Gaps {
  const gaps = { before: new Int32Array(beforeLength), after: new Int32Array(origins.length) };
  hunksOf(origins, beforeLength).forEach(({ from, to, start, end }, gap) => {
    gaps.before.fill(gap, from, to);
    gaps.after.fill(gap, start, end);
  });
  return gaps;
}

/**
 * Titles repeat (`### User directive`), so among namesakes the one with most lines in common wins.
 * One that stands elsewhere must have kept most of its lines, or it is a new entry.
 */
function pairBySharedLines(before: string[], after: string[], origins: Origins): void {
  const taken = new Set(origins);
  const gaps = gapsOf(origins, before.length);
  const sizes = new Int32Array(before.length);
  const owners = new Map<string, Map<string, number>>();
  before.forEach((identity, index) => {
    if (taken.has(index)) return;
    const ownerOfLine = owners.get(headingOf(identity)) ?? new Map<string, number>();
    owners.set(headingOf(identity), ownerOfLine);
    const lines = new Set(tellingLines(identity));
    sizes[index] = lines.size;
    for (const line of lines) ownerOfLine.set(line, ownerOfLine.has(line) ? NEW : index);
  });

  const candidates = after.flatMap((identity, index) => {
    const ownerOfLine = origins[index] === NEW && owners.get(headingOf(identity));
    if (!ownerOfLine) return [];
    const shared = new Map<number, number>();
    for (const line of new Set(tellingLines(identity))) {
      const owner = ownerOfLine.get(line) ?? NEW;
      if (owner !== NEW) shared.set(owner, (shared.get(owner) ?? 0) + 1);
    }
    return [...shared]
      .filter(([origin, count]) => gaps.before[origin] === gaps.after[index] || 2 * count > sizes[origin]!)
      .map(([origin, count]) => ({ index, origin, count }));
  });
  for (const { index, origin } of candidates.sort((a, b) => b.count - a.count)) {
    if (origins[index] !== NEW || taken.has(origin)) continue;
    origins[index] = origin;
    taken.add(origin);
  }
}

/** An entry that was only a heading has no lines to be known by. */
function pairBareHeadings(before: string[], after: string[], origins: Origins): void {
  pairLeftovers(before, after.map(headingOf), origins, (key) => key);
}

/** Pairs leftovers with equal keys that stand between the same neighbours. */
function pairInPlace(before: (string | undefined)[], after: (string | undefined)[], origins: Origins): void {
  const gaps = gapsOf(origins, before.length);
  pairLeftovers(
    before.map((key, index) => key && `${gaps.before[index]} ${key}`),
    after.map((key, index) => key && `${gaps.after[index]} ${key}`),
    origins,
    (key) => key,
  );
}

/** A body identifies a retitled entry only if no other entry has it. */
function distinctBodies(identities: string[]): (string | undefined)[] {
  const bodies = identities.map((identity) => identity.slice(headingOf(identity).length));
  const unique = uniquePairs(bodies, bodies);
  return bodies.map((body, index) => (body && unique[index] !== NEW ? body : undefined));
}

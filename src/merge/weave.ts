import { hunksOf, NEW, type Origins } from './align.ts';

/** One item of a list, as each of the three versions has it. */
export interface Versions<T> {
  base?: T;
  ours?: T;
  theirs?: T;
}

export interface Side<T> {
  items: T[];
  origins: Origins;
}

export interface WeaveRules<T> {
  /** For each of their items, which of our new items is the same addition, or `NEW`. */
  twins: Origins;
  /** Which goes first where both sides added something in one place. */
  precedes(ours: T, theirs: T): boolean;
  /**
   * Lines read as a passage: a side's run stays together, and stands where the lines that it replaced stood.
   * Entries stand alone: they interleave, and come after whatever was removed.
   */
  asPassages: boolean;
}

/** Every item of the three versions once, deleted ones included, in an order that respects both sides' moves. */
export function weave<T>(base: T[], ours: Side<T>, theirs: Side<T>, rules: WeaveRules<T>): Versions<T>[] {
  const known = base.map((item): Versions<T> => ({ base: item }));
  const ourItems = ours.items.map((item, index) =>
    Object.assign(known[ours.origins[index]!] ?? {}, { ours: item }),
  );
  const theirItems = theirs.items.map((item, index) =>
    Object.assign(known[theirs.origins[index]!] ?? ourItems[rules.twins[index] ?? NEW] ?? {}, {
      theirs: item,
    }),
  );
  const ourRuns = runsBySlot<T>(ourItems, ours.origins, base.length, rules.asPassages);
  const theirRuns = runsBySlot<T>(theirItems, theirs.origins, base.length, rules.asPassages);
  const placedByRun = new Set([...ourRuns.values(), ...theirRuns.values()].flat());

  const woven = new Set<Versions<T>>();
  for (let slot = 0; slot <= 2 * base.length; slot++) {
    const item = slot % 2 ? known[slot >> 1] : undefined;
    if (item && !placedByRun.has(item)) woven.add(item);
    const [ourRun, theirRun] = [ourRuns.get(slot), theirRuns.get(slot)];
    if (ourRun || theirRun) interleave(ourRun ?? [], theirRun ?? [], rules, woven);
  }
  return [...woven];
}

/** What a side added or moved, by place: slot `2n` is before base item `n`, and `2n + 1` is that item's own. */
function runsBySlot<T>(
  items: Versions<T>[],
  origins: Origins,
  baseLength: number,
  asPassages: boolean,
): Map<number, Versions<T>[]> {
  return new Map(
    hunksOf(origins, baseLength).map(({ from, to, start, end }) => [
      asPassages && from < to ? 2 * from + 1 : 2 * to,
      items.slice(start, end),
    ]),
  );
}

function interleave<T>(
  ours: Versions<T>[],
  theirs: Versions<T>[],
  rules: WeaveRules<T>,
  woven: Set<Versions<T>>,
): void {
  const inOurs = new Set(ours);
  const shared = new Set(theirs.filter((item) => inOurs.has(item)));
  let [nextOurs, nextTheirs] = [0, 0];
  let passage: 'ours' | 'theirs' | undefined;
  for (;;) {
    while (woven.has(ours[nextOurs]!)) nextOurs++;
    while (woven.has(theirs[nextTheirs]!)) nextTheirs++;
    const [our, their] = [ours[nextOurs], theirs[nextTheirs]];
    if (!our && !their) return;

    let oursFirst: boolean;
    if (!our || !their) oursFirst = !their;
    // An item that both runs have waits for whatever the other run puts before it.
    else if (shared.has(our) !== shared.has(their)) oursFirst = shared.has(their);
    else oursFirst = passage ? passage === 'ours' : rules.precedes(our.ours!, their.theirs!);

    const item = (oursFirst ? our : their)!;
    woven.add(item);
    passage = rules.asPassages && !shared.has(item) ? (oursFirst ? 'ours' : 'theirs') : undefined;
  }
}

/** For what cannot conflict, such as spacing: the side that changed it wins. */
export function changedOf<T>(base: T | undefined, ours: T | undefined, theirs: T | undefined): T | undefined {
  return ours === undefined || (ours === base && theirs !== undefined) ? theirs : ours;
}

import { unportableName } from '../../backends/key.ts';
import { RefusedError, UsageError } from '../../errors.ts';
import { slugify } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';
import { readCasting, type CastRecord } from '../casting/index.ts';
import { profileOf } from '../new-charter.ts';
import { readRoster } from '../roster.ts';
import { POLICY_KEY, readPolicy } from './policy.ts';
import { namesIn, sameUniverse, UNIVERSE_NAMES } from './universes.ts';

export const NO_UNIVERSE = 'descriptive';
const MAX_NAME_LENGTH = 60;

/** Words that already mean someone when a task or a review names them. */
const RESERVED = ['team', 'squad', 'copilot', 'user', 'everyone'];

/** The name, tidied. It has to work as a folder, a label and a word in the routing rules. */
export function checkName(given: string): string {
  const name = given.normalize('NFC').replace(/ +/g, ' ').trim();
  const problem =
    !/^[\p{L}\p{N}][\p{L}\p{M}\p{N} .'’_-]*$/u.test(name) || / (?:and|or|then|-+) |__/.test(name)
      ? "use letters, digits, spaces and . ' _ - for one name"
      : name.length > MAX_NAME_LENGTH
        ? `it is longer than ${MAX_NAME_LENGTH} characters`
        : RESERVED.includes(slugify(name))
          ? 'Squad uses that word itself'
          : unportableName(slugify(name));
  if (problem) throw new UsageError(`${JSON.stringify(given.slice(0, 80))} cannot be a name: ${problem}.`);
  return name;
}

/** An unused name for a new agent: from the universe that the team is in, else as the casting policy says. */
export async function castName(
  draft: Draft,
  role: string,
  universe?: string,
): Promise<{ name: string; universe: string }> {
  const [policy, records, roster] = await Promise.all([
    readPolicy(draft),
    castRecords(draft),
    readRoster(draft.state),
  ]);
  const folders = [...(await draft.state.list('agents')), ...(await draft.state.list('agents/_alumni'))];
  const taken = new Set(
    [
      ...RESERVED,
      ...folders,
      ...roster.map(({ name }) => name),
      ...records.map((record) => record.display_name),
    ].map(slugify),
  );
  const allowed = policy.allowlist_universes ?? [];
  const isAllowed = (name: string): boolean =>
    allowed.length === 0 || allowed.some((other) => sameUniverse(name, other));
  if (universe && !(isAllowed(universe) && namesIn(universe).length > 0)) {
    const choices = UNIVERSE_NAMES.filter(isAllowed).join(', ');
    throw new UsageError(`Squad cannot cast from "${universe}". Give --name, or use one of: ${choices}.`);
  }

  const active = records.filter(({ status }) => status === 'active');
  const inUse = active
    .map((record) => record.universe)
    .filter((name) => namesIn(name).length > 0 && isAllowed(name));
  const themed = inUse.length > 0 || policy.default_naming !== NO_UNIVERSE;
  const candidates = universe
    ? UNIVERSE_NAMES.filter((name) => sameUniverse(name, universe))
    : [...new Set([...inUse.toReversed(), ...(themed ? allowed : [])])];
  const overflow = universe ? 'reject' : (policy.overflow_strategy ?? 'rotate');
  for (const candidate of overflow === 'rotate' ? candidates : candidates.slice(0, 1)) {
    const capacity = Object.entries(policy.universe_capacity ?? {}).find(([name]) =>
      sameUniverse(name, candidate),
    )?.[1];
    const members = active.filter((record) => sameUniverse(record.universe, candidate)).length;
    const name = namesIn(candidate).find((free) => !taken.has(slugify(free)));
    if (name && members < (capacity ?? Infinity)) return { name, universe: candidate };
    if (overflow === 'reject')
      throw new RefusedError(
        `"${candidate}" has no place left. Give --name, or change ${draft.pathOf(POLICY_KEY)}.`,
      );
  }

  const base = profileOf(role)
    .name.slice(0, MAX_NAME_LENGTH - 5)
    .replace(/ (?:and|or|then) /g, ' ')
    .trim();
  let name = base;
  for (let count = 2; taken.has(slugify(name)); count++) name = `${base} ${count}`;
  return { name: checkName(name), universe: NO_UNIVERSE };
}

/** The team's universe if `name` is one of its characters. */
export async function universeOf(draft: Draft, name: string): Promise<string> {
  const universes = (await castRecords(draft)).map((record) => record.universe);
  return (
    universes.find((universe) => namesIn(universe).some((known) => slugify(known) === slugify(name))) ??
    NO_UNIVERSE
  );
}

async function castRecords(draft: Draft): Promise<CastRecord[]> {
  const casting = await readCasting(draft.state);
  return casting.form === 'refused' ? [] : Object.values(casting.cast.agents);
}

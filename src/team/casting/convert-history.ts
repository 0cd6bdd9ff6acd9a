import { convertEntry, type Registered } from './convert-registry.ts';
import { folded, isFields, proven, textOf, timeIn, Unproven, type Fields } from './evidence.ts';
import { builtInId, type Identities } from './identities.ts';
import type { CastHistory } from './managed.ts';

const TIME_FIELDS = ['created_at', 'used_at', 'assigned_at', 'timestamp', 'first_used'];
const MEMBER_FIELDS = ['agents', 'agent_map', 'cast', 'members'];
const LISTS = ['universe_usage_history', 'assignment_cast_snapshots', 'assignments'];
const RESTORE = 'Add it from the original records to history.json.';

interface Event {
  id: string | undefined;
  universe: string;
  time: string;
}

/** Built-in agents that only the history names are added to `agents`. */
export function convertHistory(
  history: unknown,
  { agents, identities, now }: { agents: Registered[]; identities: Identities; now: string },
  problems: string[],
): CastHistory {
  if (!isFields(history) || (Object.keys(history).length > 0 && !LISTS.some((list) => list in history)))
    throw new Unproven('history.json has a shape that Squad does not know. Restore it from version control.');
  const members = new Members(agents, identities, now);
  const usage = proven(itemsOf(history, 'universe_usage_history'), problems, ([key, fields]) =>
    eventOf(fields, `Universe usage record ${key}`),
  );
  const snapshots = new Map<string, CastHistory['assignment_cast_snapshots'][string]>();
  const addSnapshot = (key: string, fields: unknown): Event => {
    const label = `Assignment "${key}"`;
    const event = eventOf(fields, label);
    if (snapshots.has(key)) throw new Unproven(`${label} appears twice. Give each its own id.`);
    const ids = members.of(fields as Fields, label);
    snapshots.set(key, { universe: event.universe, created_at: event.time, agents: ids });
    return event;
  };

  proven(itemsOf(history, 'assignment_cast_snapshots'), problems, ([key, fields]) => {
    const event = addSnapshot(key, fields);
    if (history.transaction_id || usage.some((used) => records(used, event, key))) return;
    throw new Unproven(`Assignment "${key}" has no usage record for "${event.universe}". ${RESTORE}`);
  });
  // An item of the list form is its own usage record.
  proven(itemsOf(history, 'assignments'), problems, ([key, fields]) => {
    const event = addSnapshot(key, fields);
    if (!usage.some((used) => records(used, event, key) && sameInstant(used, event))) usage.push(event);
  });
  return {
    universe_usage_history: usage.map(({ universe, time }) => ({ universe, used_at: time })),
    assignment_cast_snapshots: Object.fromEntries(snapshots),
  };
}

function itemsOf(history: Fields, list: string): [string, unknown][] {
  const items = history[list] ?? [];
  if (isFields(items)) return Object.entries(items);
  if (!Array.isArray(items)) throw new Unproven(`${list} in history.json is not a list. Restore the file.`);
  return items.map((item: unknown, index) => [(isFields(item) && idOf(item)) || String(index + 1), item]);
}

function idOf(fields: Fields): string | undefined {
  return textOf(fields.assignment_id ?? fields.id);
}

function eventOf(fields: unknown, label: string): Event {
  const universe = isFields(fields) && textOf(fields.universe);
  if (!universe) throw new Unproven(`${label} has no universe. ${RESTORE}`);
  const time = timeIn(fields, TIME_FIELDS, label);
  if (!time) throw new Unproven(`${label} has no date. ${RESTORE}`);
  return { id: idOf(fields), universe, time };
}

function sameInstant(a: Event, b: Event): boolean {
  return Date.parse(a.time) === Date.parse(b.time);
}

function records(usage: Event, assignment: Event, key: string): boolean {
  const related = usage.id === undefined || usage.id === key || sameInstant(usage, assignment);
  return related && folded(usage.universe) === folded(assignment.universe);
}

/** Turns each way of listing an assignment's members into registry ids. */
class Members {
  private readonly byName = new Map<string, Registered>();
  private readonly byKey = new Map<string, Registered>();
  private readonly identities: Identities;
  private readonly register: (name: string) => Registered;

  constructor(agents: Registered[], identities: Identities, now: string) {
    this.identities = identities;
    for (const agent of agents) {
      for (const name of [agent.record.previous_name].flat())
        if (typeof name === 'string') this.byName.set(folded(name), agent);
      if (agent.key) this.byKey.set(folded(agent.key), agent);
    }
    // Present names and ids outrank former ones.
    for (const agent of agents) {
      this.byName.set(folded(agent.record.persistent_name), agent);
      this.byKey.set(agent.id, agent);
    }
    this.register = (name) => {
      const agent = convertEntry({ value: { name } }, false, identities, now);
      agents.push(agent);
      this.byKey.set(agent.id, agent);
      return agent;
    };
  }

  of(assignment: Fields, label: string): string[] {
    const listed = MEMBER_FIELDS.map((field) => assignment[field]).find((value) => value !== undefined);
    if (!Array.isArray(listed) && !isFields(listed))
      throw new Unproven(`${label} has no list of members. ${RESTORE}`);
    const found = Array.isArray(listed)
      ? listed.map((item: unknown) => this.fromItem(item, label))
      : Object.entries(listed).map(([key, value]) => this.fromPair(key, value, label));
    return [...new Set(found.map(({ id }) => id))];
  }

  private fromPair(key: string, value: unknown, label: string): Registered {
    if (isFields(value)) return this.fromItem({ name: key, ...value }, label);
    const agent = this.byName.get(folded(key));
    const nameToRole = agent && [agent.record.persistent_name, agent.record.previous_name].includes(key);
    return nameToRole ? agent : this.fromItem(value, label);
  }

  private fromItem(item: unknown, label: string): Registered {
    const text = textOf(
      isFields(item) ? (item.folder ?? item.persistent_name ?? item.name ?? item.id) : item,
    );
    const agent = text && this.find(text);
    if (!agent) {
      throw new Unproven(
        `${label} lists ${JSON.stringify(text ?? item)}, who is not in the registry. Restore that agent's entry, or add "previous_name" to it if it was renamed.`,
      );
    }
    const claimed = isFields(item) && !item.folder && textOf(item.role);
    const actual = this.identities.inFolder(agent.id)?.charterRole;
    if (
      claimed &&
      actual &&
      !folded(actual).includes(folded(claimed)) &&
      !folded(claimed).includes(folded(actual))
    )
      throw new Unproven(
        `${label} lists "${text}" as ${claimed}, and the charter says ${actual}. Correct one of them.`,
      );
    return agent;
  }

  private find(text: string): Registered | undefined {
    const [byKey, byName] = [this.byKey.get(folded(text)), this.byName.get(folded(text))];
    const agent = byKey?.id === text ? byKey : (byName ?? byKey);
    const builtIn = builtInId(text);
    return agent ?? (builtIn ? (this.byKey.get(builtIn) ?? this.register(text)) : undefined);
  }
}

import { slugify } from '../../text.ts';
import { folded, isFields, proven, textOf, timeIn, Unproven, type Fields } from './evidence.ts';
import { builtInId, type Identities, type Identity } from './identities.ts';
import { castRecordSchema, isAgentId, PROVENANCE_SCHEMA, STATUSES, type CastRecord } from './managed.ts';

export interface Registered {
  id: string;
  /** What the old registry filed it under, which its history may use too. */
  key?: string;
  record: CastRecord;
}

interface Entry {
  key?: string;
  value: unknown;
}

/** Recorded where a handwritten entry or a roster row does not say where a name came from. */
const UNKNOWN_UNIVERSE = 'unknown';
const CARRIED_FIELDS = ['legacy_named', 'previous_name', 'avatar'];
const REGISTRY_FIELDS = /^(\$?schema|schema_version|version|revision|generated_at|transaction_id)$/;

/** The entries of a registry of any shape. `legacy` if a coordinator wrote them in one of upstream's old schemas. */
export function registryEntries(registry: unknown): { entries: Entry[]; legacy: boolean } {
  const managed = isFields(registry) && registry.schema === PROVENANCE_SCHEMA;
  if (isFields(registry) && (managed ? registry.schema_version !== 1 : registry.schema !== undefined))
    throw new Unproven('registry.json has a schema that this release does not know. Update Squad.');
  const holder = isFields(registry) ? (registry.agents ?? registry.entries ?? registry) : registry;
  if (!isFields(holder) && !Array.isArray(holder))
    throw new Unproven('registry.json holds no list of agents. Restore it from version control.');
  const entries = Array.isArray(holder)
    ? holder.map((value: unknown) => ({ value }))
    : Object.entries(holder)
        .filter(([key]) => holder !== registry || !REGISTRY_FIELDS.test(key))
        .map(([key, value]) => ({ key, value }));
  return {
    entries,
    legacy: !managed && entries.some(({ value }) => isFields(value) && value.persistent_name),
  };
}

export function convertRegistry(
  { entries, legacy }: ReturnType<typeof registryEntries>,
  identities: Identities,
  now: string,
  problems: string[],
): Registered[] {
  const agents =
    entries.length > 0
      ? proven(entries, problems, (entry) => convertEntry(entry, legacy, identities, now))
      : proven(identities.specialists, problems, ({ name, role }) =>
          convertEntry({ value: { name, role } }, false, identities, now),
        );
  const seen = new Set<string>();
  for (const { id, record } of agents) {
    for (const mark of [`id "${id}"`, `name "${folded(record.persistent_name)}"`]) {
      if (seen.has(mark)) problems.push(`Two agents have the ${mark}. Remove or rename one of them.`);
      seen.add(mark);
    }
  }
  return agents;
}

export function convertEntry(
  { key, value }: Entry,
  legacy: boolean,
  identities: Identities,
  now: string,
): Registered {
  if (key !== undefined && isAgentId(key) && castRecordSchema.safeParse(value).success)
    return { id: key, key, record: value as CastRecord };
  const name = isFields(value) && textOf(value.persistent_name ?? value.name ?? value.display_name);
  if (!name) {
    throw new Unproven(
      `Registry entry ${JSON.stringify(key === undefined ? value : { [key]: value })} is not an object with a name. ` +
        'Write it as {"name": "<Name>", "role": "<Role>"}, or remove it and run: squad cast --name <Name> --role "<Role>"',
    );
  }
  // An old schema had these fields, so a gap there is lost evidence. A handwritten entry is registered now.
  const strict = legacy && value.persistent_name !== undefined;
  const given = key ?? textOf(value.folder ?? value.id);
  const { id, identity } = identify(given, name, strict, identities);
  const required = (field: string, found: string | undefined, otherwise: string): string => {
    if (found || !strict) return found ?? otherwise;
    throw new Unproven(
      `Agent "${name}" has no ${field}. Add the one from the original records to registry.json.`,
    );
  };
  const label = `Agent "${name}"`;
  const role =
    textOf(value.role) ?? (strict ? (given ?? identity?.charterRole) : identity?.role || given) ?? id;
  const universe = textOf(value.universe) ?? (builtInId(name) && 'exempt');
  const created = required('created_at', timeIn(value, ['created_at'], label), now);
  const record = {
    display_name: name,
    persistent_name: name,
    role,
    universe: required(
      'universe',
      universe,
      slugify(name) === slugify(role) ? 'descriptive' : UNKNOWN_UNIVERSE,
    ),
    ...standing(
      value,
      required('status', textOf(value.status), identity?.retired ? 'inactive' : 'active'),
      label,
    ),
    created_at: created,
    updated_at: timeIn(value, ['updated_at'], label) ?? created,
    ...Object.fromEntries(
      CARRIED_FIELDS.filter((field) => field in value).map((field) => [field, value[field]]),
    ),
  };
  return { id, key: given, record };
}

function standing(fields: Fields, given: string, label: string): Pick<CastRecord, 'status' | 'retired_at'> {
  const status = STATUSES.find((known) => known === folded(given));
  if (!status) throw new Unproven(`${label} has the status "${given}". Use one of: ${STATUSES.join(', ')}.`);
  const retired = timeIn(fields, ['retired_at'], label);
  if (status === 'retired' && !retired)
    throw new Unproven(
      `${label} is retired and has no retired_at. Add the date, or set the status to "inactive".`,
    );
  return retired ? { status, retired_at: retired } : { status };
}

/** An id comes from a folder or from the registry's own key, never from a name. */
function identify(
  key: string | undefined,
  name: string,
  strict: boolean,
  identities: Identities,
): { id: string; identity?: Identity } {
  const named = identities.named(name, { chartersOnly: strict && key === undefined });
  const identity = (key && identities.inFolder(key)) || (named.length === 1 ? named[0] : undefined);
  const id = identity?.id ?? builtInId(name) ?? (named.length === 0 && key ? folded(key) : undefined);
  if (id === undefined) {
    throw new Unproven(
      `Agent "${name}" matches ${named.length} folders in agents/. Exactly one charter.md must say "- **Name:** ${name}" ` +
        `under "## Identity": restore it, or run: squad cast --name "${name}" --role "<Role>"`,
    );
  }
  if (!isAgentId(id))
    throw new Unproven(
      `Agent "${name}" has the id "${id}". Rename its key and folder to lowercase words joined by "-".`,
    );
  return { id, identity };
}

import * as z from 'zod/mini';
import { randomHex } from '../../random-hex.ts';
import { sha256 } from '../../sha256.ts';
import { formatJson, isPlainAscii } from '../../text.ts';

export const CASTING_KEYS = {
  registry: 'casting/registry.json',
  history: 'casting/history.json',
  commit: 'casting/registry-history.commit.json',
} as const;

export type CastingFile = keyof typeof CASTING_KEYS;

export const PROVENANCE_SCHEMA = 'squad-agent-provenance/v1';
export const STATUSES = ['active', 'inactive', 'retired'] as const;

/** Lowercase words joined by hyphens, in any script. */
export function isAgentId(text: string): boolean {
  if (isPlainAscii(text)) return /^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(text);
  return text === text.toLowerCase() && text.split('-').every((word) => /^[\p{L}\p{M}\p{N}]+$/u.test(word));
}

const day = z.iso.date();

export function isTime(value: unknown): value is string {
  return (
    typeof value === 'string' && day.safeParse(value.slice(0, 10)).success && !Number.isNaN(Date.parse(value))
  );
}

const filled = z.string().check(z.regex(/\S/, 'must not be empty'));
const time = z.string().check(z.refine(isTime, 'must be an ISO-8601 time'));

export const castRecordSchema = z
  .looseObject({
    display_name: filled,
    persistent_name: filled,
    role: filled,
    universe: filled,
    status: z.enum(STATUSES),
    created_at: time,
    updated_at: time,
    retired_at: z.optional(time),
  })
  .check(
    z.refine((record) => record.display_name === record.persistent_name, 'the two names must be equal'),
    z.refine((record) => record.status !== 'retired' || !!record.retired_at, 'retired_at is missing'),
  );

export type CastRecord = z.infer<typeof castRecordSchema>;

/** By agent id, which is the name of the agent's folder in lower case. */
export type CastAgents = Record<string, CastRecord>;

export interface CastHistory {
  universe_usage_history: { universe: string; used_at: string }[];
  assignment_cast_snapshots: Record<string, { universe: string; created_at: string; agents: string[] }>;
}

export interface Cast {
  agents: CastAgents;
  history: CastHistory;
  /** Zero until the managed form has been written. */
  revision: number;
}

/** The three files of the revision after `cast`'s. They are only valid together. */
export function formatNextRevision(cast: Cast, now: string): Record<CastingFile, string> {
  const uuid = `${randomHex(8)}-${randomHex(4)}-4${randomHex(3)}-8${randomHex(3)}-${randomHex(12)}`;
  const transaction = { transaction_id: uuid, registry_revision: cast.revision + 1 };
  const registry = formatJson({
    schema: PROVENANCE_SCHEMA,
    schema_version: 1,
    revision: transaction.registry_revision,
    generated_at: now,
    agents: cast.agents,
    transaction_id: transaction.transaction_id,
  });
  const history = formatJson({ ...cast.history, ...transaction });
  const hashes = { registry_sha256: sha256(registry), history_sha256: sha256(history) };
  return { registry, history, commit: formatJson({ version: 1, ...transaction, ...hashes }) };
}

import * as path from 'node:path';
import { listing, RefusedError } from '../../errors.ts';
import { sha256 } from '../../sha256.ts';
import { formatJson, problemsOf } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';
import { folded } from './evidence.ts';
import {
  CASTING_KEYS,
  castRecordSchema,
  formatNextRevision,
  isAgentId,
  type Cast,
  type CastAgents,
  type CastingFile,
} from './managed.ts';
import { readCasting, type Casting } from './read-casting.ts';

export interface CastingOutcome {
  /** The form that the files had. Every form but `managed`, `linked` and `refused` was converted. */
  form: Casting['form'] | 'linked';
  /** The key of the folder that holds the original files. */
  archive?: string;
  problems?: string[];
}

const FILES = Object.keys(CASTING_KEYS) as CastingFile[];

function describeRefusal(problems: string[]): string {
  return listing('Casting state was left as it is. Fix this, then run "squad upgrade":', problems);
}

/** Brings casting into the managed form. What the files do not prove is a warning, and they stay as they are. */
export async function planCastingUpgrade(draft: Draft): Promise<CastingOutcome> {
  if (draft.workspace.link.kind === 'linked') return { form: 'linked' };
  return planCastingUpdate(draft, () => {});
}

/**
 * Lets `edit` change the registry's records in place, and writes the next revision if anything differs.
 * `updated_at` and `retired_at` are filled in. A refusal is the same warning as above, and `edit` is not called.
 */
export async function planCastingUpdate(
  draft: Draft,
  edit: (agents: CastAgents) => void,
): Promise<CastingOutcome> {
  const now = new Date().toISOString();
  const casting = await readCasting(draft.state, now);
  if (casting.form === 'refused') {
    draft.workspace.caller.warn(describeRefusal(casting.problems));
    return casting;
  }
  const { form, cast } = casting;
  const agents = structuredClone(cast.agents);
  edit(agents);
  const edited = formatJson(agents) !== formatJson(cast.agents);
  if (form === 'managed' && !edited) return { form };
  const archive = form === 'legacy' || form === 'handwritten' ? await planArchive(draft, casting) : undefined;
  const texts = formatNextRevision(edited ? afterEdit(cast, agents, now) : cast, now);
  for (const file of FILES) draft.state.write(CASTING_KEYS[file], texts[file]);
  return { form, archive };
}

async function planArchive(
  draft: Draft,
  { form, files }: Exclude<Casting, { form: 'refused' }>,
): Promise<string> {
  const joined = Buffer.concat(FILES.flatMap((file) => [Buffer.of(0), files[file] ?? Buffer.of()]).slice(1));
  const folder = `casting/${form}-archive-${sha256(joined)}`;
  for (const file of FILES) {
    const key = `${folder}/${path.posix.basename(CASTING_KEYS[file])}`;
    if (files[file] && !(await draft.state.exists(key))) draft.state.write(key, files[file]);
  }
  return folder;
}

function afterEdit(cast: Cast, agents: CastAgents, now: string): Cast {
  const problems: string[] = [];
  const names = new Set<string>();
  for (const [id, record] of Object.entries(agents)) {
    if (formatJson(record) !== formatJson(cast.agents[id])) record.updated_at = now;
    if (record.status === 'retired') record.retired_at ??= now;
    const { error } = castRecordSchema.safeParse(record);
    if (error) problems.push(...problemsOf(error).map((problem) => `${id}: ${problem}`));
    if (!isAgentId(id)) problems.push(`${id}: an id is lowercase words joined by "-"`);
    if (names.has(folded(record.persistent_name)))
      problems.push(`${id}: the name ${record.persistent_name} is taken`);
    names.add(folded(record.persistent_name));
  }
  const assigned = Object.values(cast.history.assignment_cast_snapshots).flatMap(
    (snapshot) => snapshot.agents,
  );
  for (const id of new Set(assigned))
    if (!Object.hasOwn(agents, id))
      problems.push(`${id}: the casting history needs this id; retire the agent instead`);
  if (problems.length > 0)
    throw new RefusedError(listing('The casting registry cannot take this change:', problems));
  return { ...cast, agents };
}

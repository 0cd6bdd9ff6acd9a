import type { Snapshot } from '../../backends/snapshot.ts';
import { messageOf } from '../../errors.ts';
import { sha256 } from '../../sha256.ts';
import { plainText } from '../../text.ts';
import { convertHistory } from './convert-history.ts';
import { convertRegistry, registryEntries } from './convert-registry.ts';
import { isFields, proven, Unproven, type Fields } from './evidence.ts';
import { readIdentities } from './identities.ts';
import { CASTING_KEYS, castRecordSchema, type Cast, type CastHistory, type CastingFile } from './managed.ts';

export type CastingFiles = Record<CastingFile, Buffer | undefined>;

export type Casting =
  /** `cast` is what the files hold or, in any form but `managed`, what they prove. */
  | { form: 'managed' | 'missing' | 'legacy' | 'handwritten'; cast: Cast; files: CastingFiles }
  | { form: 'refused'; problems: string[] };

const UNFINISHED_WRITE = 'casting/registry-history.transaction.json';
const RESTORE_ALL = 'Restore the files in casting/ from one commit.';

/** Reads the registry and its history in whichever form they are. */
export async function readCasting(snapshot: Snapshot, now = new Date().toISOString()): Promise<Casting> {
  const [registry, history, commit, unfinished] = await Promise.all(
    [...Object.values(CASTING_KEYS), UNFINISHED_WRITE].map((key) => snapshot.read(key)),
  );
  const files = { registry, history, commit };
  try {
    if (unfinished)
      throw new Unproven(`${UNFINISHED_WRITE} marks a write that never finished. ${RESTORE_ALL}`);
    return await interpret(snapshot, files, now);
  } catch (error) {
    if (!(error instanceof Unproven)) throw error;
    return { form: 'refused', problems: [error.message] };
  }
}

async function interpret(snapshot: Snapshot, files: CastingFiles, now: string): Promise<Casting> {
  const [registry, history, commit] = [
    parse(files, 'registry'),
    parse(files, 'history'),
    parse(files, 'commit'),
  ];
  const listed = registryEntries(registry);
  const stamped = [registry, history, commit].filter(
    (file): file is Fields => isFields(file) && !!file.transaction_id,
  );
  const revisions = stamped.map((file) => file.revision ?? file.registry_revision);
  const revision = Math.max(0, ...[isFields(registry) && registry.revision, ...revisions].filter(isRevision));
  if (new Set(stamped.map((file) => file.transaction_id)).size > 1 || new Set(revisions).size > 1)
    throw new Unproven(`The registry, history and commit files are from different revisions. ${RESTORE_ALL}`);
  if (!files.history && (listed.legacy || stamped.length > 0))
    throw new Unproven(
      'history.json is missing. Restore it or, if the team never had one, create it holding {}.',
    );
  if (!files.registry && stamped.length > 0) throw new Unproven(`registry.json is missing. ${RESTORE_ALL}`);

  const intact = stamped.length === 3 && hashesMatch(files, commit as Fields);
  if (
    intact &&
    listed.entries.length > 0 &&
    listed.entries.every(({ value }) => castRecordSchema.safeParse(value).success)
  ) {
    const { universe_usage_history, assignment_cast_snapshots } = history as CastHistory;
    const agents = (registry as Cast).agents;
    return {
      form: 'managed',
      cast: { agents, history: { universe_usage_history, assignment_cast_snapshots }, revision },
      files,
    };
  }

  const problems: string[] = [];
  const identities = await readIdentities(snapshot);
  const agents = convertRegistry(listed, identities, now, problems);
  // With agents missing, the history would only repeat their names.
  const [converted] = proven(problems.length > 0 ? [] : [history], problems, (value) =>
    convertHistory(value, { agents, identities, now }, problems),
  );
  if (!converted || problems.length > 0) return { form: 'refused', problems };
  const cast = {
    agents: Object.fromEntries(agents.map(({ id, record }) => [id, record])),
    history: converted,
    revision,
  };
  if (intact && agents.length === 0) return { form: 'managed', cast, files };
  if (!files.registry && !files.history) return { form: 'missing', cast, files };
  return { form: listed.legacy ? 'legacy' : 'handwritten', cast, files };
}

function parse(files: CastingFiles, file: CastingFile): unknown {
  try {
    return files[file] ? JSON.parse(plainText(files[file])) : {};
  } catch (error) {
    throw new Unproven(
      `${CASTING_KEYS[file]} is not valid JSON: ${messageOf(error)}. Fix or restore the file.`,
    );
  }
}

function isRevision(value: unknown): value is number {
  return Number.isSafeInteger(value);
}

/** A checkout that turns LF into CRLF has not edited the files. */
function hashesMatch(files: CastingFiles, commit: Fields): boolean {
  return (['registry', 'history'] as const).every((file) =>
    [files[file]!, plainText(files[file])].some((content) => sha256(content) === commit[`${file}_sha256`]),
  );
}

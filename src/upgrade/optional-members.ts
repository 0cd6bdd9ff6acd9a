import * as fs from 'node:fs';
import * as z from 'zod/mini';
import { MissingError, RefusedError, UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { packagePath } from '../package-path.ts';
import { sha256 } from '../sha256.ts';
import { charterKey, parseCharter } from '../team/charter.ts';
import { refuseIfGenerated } from '../team/generated.ts';
import { editableText, editDocument } from '../team/markdown/edit.ts';
import { addRosterRow } from '../team/roster-edits.ts';
import { findMember, parseRoster } from '../team/roster.ts';
import { formatJson, parseJson, plainText, slugify } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { changeTeam } from './team-changes.ts';

const OPTIONAL = ['rai', 'fact-checker'];
const BACKUP = 'team.md.roster-backup';
const PROVENANCE = '.roster-provenance.json';
const SCHEMA = 'squad-roster-provenance/v1';

const provenanceSchema = z.object({
  schema: z.literal(SCHEMA),
  backupFile: z.literal(BACKUP),
  originalSha256: z.string(),
  appliedSha256: z.string(),
  /** Whether someone else has edited `team.md` since the backup. */
  diverged: z.boolean(),
  additions: z.array(z.object({ id: z.string(), line: z.string() })),
});
type Provenance = z.infer<typeof provenanceSchema>;

export interface RosterChange {
  id: string;
  /** `present` and `absent` needed no change. `kept` is a row that this command did not write. */
  outcome: 'added' | 'present' | 'removed' | 'absent' | 'kept';
}

const input = z.object({ member: z.string() });

/** Puts `rai`, `fact-checker` or `all` on the roster. */
export const addOptionalMember = defineOperation(input, (workspace, { member }) =>
  changeTeam(workspace, { message: `Add ${member} to the roster` }, (draft) =>
    forEach(draft, member, planAddition),
  ),
);

/** Removes only rows that `addOptionalMember` wrote. Charters and histories stay. */
export const removeOptionalMember = defineOperation(input, (workspace, { member }) =>
  changeTeam(workspace, { message: `Remove ${member} from the roster` }, (draft) =>
    forEach(draft, member, planRemoval),
  ),
);

type Step = (
  draft: Draft,
  id: string,
  team: Buffer,
  provenance: Provenance | undefined,
) => Promise<RosterChange['outcome']>;

async function forEach(draft: Draft, member: string, step: Step): Promise<RosterChange[]> {
  const ids = OPTIONAL.filter((id) => [id, 'all'].includes(slugify(member)));
  if (ids.length === 0)
    throw new UsageError(
      `"${member}" is not an optional built-in. Use ${OPTIONAL.join(', ')} or all; "squad cast" hires anyone else.`,
    );
  const changes: RosterChange[] = [];
  for (const id of ids) {
    const [team, stored] = await Promise.all([draft.state.read('team.md'), draft.state.read(PROVENANCE)]);
    if (!team) throw new MissingError(`${draft.pathOf('team.md')} is missing. Run "squad init".`);
    const provenance = stored && parseJson(draft.pathOf(PROVENANCE), stored, provenanceSchema);
    if (provenance) provenance.diverged ||= provenance.appliedSha256 !== sha256(team);
    changes.push({ id, outcome: await step(draft, id, team, provenance) });
  }
  return changes;
}

const planAddition: Step = async (draft, id, team, known) => {
  if (findMember(parseRoster(plainText(team)), id)) return 'present';
  await refuseIfGenerated(draft, 'team.md');
  const provenance = known ?? (await planBackup(draft, team));
  const key = charterKey((await draft.state.list('agents')).find((folder) => slugify(folder) === id) ?? id);
  const charter = fs.readFileSync(packagePath(`templates/upgrade/${id}-charter.md`), 'utf8');
  if (!(await draft.state.exists(key))) draft.state.write(key, charter);
  const { name, role } = parseCharter(charter);
  const { text, line } = addRosterRow(editableText(team), {
    name: name!,
    role: role!,
    charter: draft.pathOf(key),
    status: '✅ Active',
  });
  await write(draft, text, { ...provenance, additions: [...othersIn(provenance, id), { id, line }] });
  return 'added';
};

async function planBackup(draft: Draft, team: Buffer): Promise<Provenance> {
  if ((await draft.state.read(BACKUP))?.equals(team) === false)
    throw new RefusedError(
      `${draft.pathOf(BACKUP)} exists and would be overwritten. Move it away, then try again.`,
    );
  draft.state.write(BACKUP, team);
  const hash = sha256(team);
  return {
    schema: SCHEMA,
    backupFile: BACKUP,
    originalSha256: hash,
    appliedSha256: hash,
    diverged: false,
    additions: [],
  };
}

const planRemoval: Step = async (draft, id, team, provenance) => {
  const listed = findMember(parseRoster(plainText(team)), id);
  const added = provenance?.additions.find((addition) => addition.id === id);
  if (!provenance || !added) return listed ? 'kept' : 'absent';
  const lines = editableText(team).split(/(?<=\n)/);
  // A formatter that aligns the table has not made the row someone else's.
  const at = lines.findIndex((line) => line.replace(/\s/g, '') === added.line.replace(/\s/g, ''));
  if (at < 0 && listed) return 'kept';

  const additions = othersIn(provenance, id);
  const backup = await draft.state.read(BACKUP);
  const restorable =
    additions.length === 0 && !provenance.diverged && backup && sha256(backup) === provenance.originalSha256;
  await write(draft, restorable ? editableText(backup) : lines.filter((_, index) => index !== at).join(''), {
    ...provenance,
    additions,
  });
  return at < 0 ? 'absent' : 'removed';
};

function othersIn({ additions }: Provenance, id: string): Provenance['additions'] {
  return additions.filter((addition) => addition.id !== id);
}

async function write(draft: Draft, team: string, provenance: Provenance): Promise<void> {
  const { state } = draft;
  await editDocument(draft, 'team.md', () => team);
  if (provenance.additions.length > 0) {
    const appliedSha256 = sha256((await state.read('team.md'))!);
    return state.write(PROVENANCE, formatJson({ ...provenance, appliedSha256 }));
  }
  state.delete(PROVENANCE);
  state.delete(BACKUP);
}

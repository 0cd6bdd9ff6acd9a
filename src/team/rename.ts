import * as z from 'zod/mini';
import { RefusedError } from '../errors.ts';
import { formatJson, parseJson, slugify, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { alumniFolder, planFolderMove } from './agent-folder.ts';
import { planCastingUpdate } from './casting/index.ts';
import { CEREMONIES_KEY, editCeremonyMembers } from './ceremonies.ts';
import { charterKey } from './charter.ts';
import { refuseIfGenerated } from './generated.ts';
import { refuseIfTaken } from './hire.ts';
import { readReviews } from './lockouts.ts';
import { editDocument, editLines } from './markdown/edit.ts';
import { fieldOf, proseLines } from './markdown/lines.ts';
import { replaceName } from './mentions.ts';
import { MODEL_CONFIG } from './model.ts';
import { checkName } from './naming/cast-name.ts';
import { planEvent } from './reviews/task-log.ts';
import { renameRosterRow } from './roster-edits.ts';
import { readRoster, requireMember, type Member } from './roster.ts';
import { renameInRouting } from './routing-edits.ts';

/** Renames a member wherever the team's definition names them. What memory says about the past stays. */
export async function planRename(draft: Draft, from: string, to: string): Promise<Member> {
  const { state } = draft;
  const [member, name] = [requireMember(await readRoster(state), from), checkName(to)];
  if (member.kind === 'copilot')
    throw new RefusedError('@copilot is named by GitHub, and cannot be renamed.');
  if (member.kind === 'agent') await refuseIfGenerated(draft, 'team.md');
  await refuseIfTaken(draft, name, member);
  const id = slugify(name) === slugify(member.id) ? member.id : slugify(name);

  for (const { task, lockouts } of await readReviews(state))
    if (lockouts.some(({ author, by }) => [author, by].includes(member.name)))
      planEvent(draft, { type: 'rename', task, by: member.name, member: name });
  if (member.kind === 'agent') await planAgentRename(draft, member, { name, id });
  await editDocument(draft, 'team.md', (text) => renameRosterRow(text, member, { name, id }));
  await editDocument(draft, 'routing.md', (text) => renameInRouting(text, member, name));
  await editDocument(draft, CEREMONIES_KEY, (text) =>
    editCeremonyMembers(text, (line) => replaceName(line, member.name, name)),
  );
  return requireMember(await readRoster(state), name);
}

async function planAgentRename(
  draft: Draft,
  member: Member,
  { name, id }: { name: string; id: string },
): Promise<void> {
  const moves = id !== member.id;
  for (const key of moves ? [charterKey(id), `${alumniFolder(id)}/charter.md`] : [])
    if (await draft.state.exists(key))
      throw new RefusedError(`${draft.pathOf(key)} belongs to another agent. Choose another name.`);
  await planCastingUpdate(draft, (agents) => {
    const record = Object.hasOwn(agents, slugify(member.id)) && agents[slugify(member.id)];
    if (!record) return;
    // An id is a folder's name and is permanent, so the old one stays, retired.
    agents[slugify(id)] = {
      ...record,
      display_name: name,
      persistent_name: name,
      previous_name: member.name,
    };
    if (moves) Object.assign(record, { status: 'retired' });
    if (moves && slugify(record.display_name) === slugify(name))
      Object.assign(record, { display_name: member.id, persistent_name: member.id });
  });
  if (moves) await planFolderMove(draft, `agents/${member.id}`, `agents/${id}`);
  await editDocument(draft, charterKey(id), (text) => renameInCharter(text, member, { name, id }));

  const isOwn = (key: string): boolean => [member.name, member.id].map(slugify).includes(slugify(key));
  const renamed = (table: unknown): unknown =>
    table instanceof Object && !Array.isArray(table)
      ? Object.fromEntries(
          Object.entries(table).map(([key, value]) => [isOwn(key) ? id : key, renamed(value)]),
        )
      : table;
  const overrides = Object.entries(draft.config()).filter(([key]) => /^agent\w+Overrides$/.test(key));
  if (overrides.length > 0)
    draft.updateConfig(Object.fromEntries(overrides.map(([key, table]) => [key, renamed(table)])));
  await editDocument(draft, MODEL_CONFIG, (text) => {
    const models = text && parseJson(MODEL_CONFIG, Buffer.from(text), z.unknown());
    const next = formatJson(renamed(models));
    return next === formatJson(models) ? text : withNewlinesOf(text, next);
  });
}

function renameInCharter(text: string, member: Member, to: { name: string; id: string }): string {
  const naming = proseLines(text).filter(
    (line) => line.heading?.level === 1 || fieldOf(line.text)?.label === 'name',
  );
  return editLines(
    text,
    naming.map(({ index }) => [index, (line) => replaceName(line, member.name, to.name, 1)]),
  ).replaceAll(`agents/${member.id}/`, `agents/${to.id}/`);
}

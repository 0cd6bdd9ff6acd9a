import type { Workspace } from '../../backends/workspace.ts';
import { folded } from '../../team/casting/evidence.ts';
import { builtInId } from '../../team/casting/identities.ts';
import { readCasting } from '../../team/casting/index.ts';
import { charterKey } from '../../team/charter.ts';
import { findMember, readRoster, rosterEntries } from '../../team/roster.ts';
import { readRouting } from '../../team/routing.ts';
import { plainText, slugify, some } from '../../text.ts';
import { advice, error, RUN_FIX, trialDraft, type Problem } from './finding.ts';

/** Words in an owner's cell that name no one member. */
const NOBODY_IN_PARTICULAR =
  /^(all|any|anyone|everyone|team|squad|coordinator|lead|user|human|auto|none|tbd|copilot)$/;

export async function* checkRoster(workspace: Workspace): AsyncIterable<Problem> {
  const { state: snapshot } = await trialDraft(workspace);
  const [roster, folders] = await Promise.all([readRoster(snapshot), snapshot.list('agents')]);
  const agents = roster.filter(({ kind, active, name }) => kind === 'agent' && active && !builtInId(name));
  if (agents.length === 0)
    yield advice('Nobody has been hired yet.', 'Run "squad init", or hire with "squad cast --role ROLE".');
  for (const { id, name } of agents) {
    if (await snapshot.exists(charterKey(id))) continue;
    yield error(
      `${name} is on the roster and has no charter.`,
      `Restore or write ${workspace.folderName}/${charterKey(id)}, or remove the row from team.md.`,
    );
  }
  const listed = new Set(roster.map(({ id }) => id));
  for (const folder of folders.filter((name) => !listed.has(name) && !builtInId(name))) {
    if (await snapshot.exists(charterKey(folder)))
      yield advice(
        `agents/${folder} has a charter and is not on the roster.`,
        'Add its row to team.md, or move the folder to agents/_alumni/.',
      );
  }
  const lines = new Set(roster.map(({ line }) => line));
  const repeats = rosterEntries(plainText(await snapshot.read('team.md'))).filter(
    ({ line }) => !lines.has(line),
  );
  if (repeats.length > 0)
    yield advice(
      `team.md lists ${some(repeats.map(({ name }) => name))} more than once.`,
      'Keep one row for each member.',
    );
}

export async function* checkRouting(workspace: Workspace): AsyncIterable<Problem> {
  const { state: snapshot } = await trialDraft(workspace);
  const [roster, { rules }] = await Promise.all([readRoster(snapshot), readRouting(snapshot)]);
  const active = roster.filter((member) => member.active);
  const roles = new Set(active.map(({ role }) => slugify(role)));
  const owners = new Map(
    rules
      .filter(({ kind }) => kind !== 'label')
      .flatMap((rule) => rule.owners.map((owner) => [owner, rule] as const)),
  );
  for (const [owner, { subject, line }] of owners) {
    const slug = slugify(owner);
    if (NOBODY_IN_PARTICULAR.test(slug) || builtInId(owner) || roles.has(slug) || findMember(active, owner))
      continue;
    // Several words may well be prose that only the coordinator reads.
    yield (owner.includes(' ') ? advice : error)(
      `routing.md, line ${line + 1}, sends "${subject}" to ${owner}, who is not an active member.`,
      'Name a member there, or hire one with "squad cast --name NAME --role ROLE".',
    );
  }
}

export async function* checkCasting(workspace: Workspace): AsyncIterable<Problem> {
  if (workspace.link.kind === 'linked') return;
  const { state: snapshot } = await trialDraft(workspace);
  const casting = await readCasting(snapshot);
  if (casting.form === 'refused') {
    for (const problem of casting.problems) yield error(problem, 'Then run "squad doctor --fix".');
    return;
  }
  if (casting.form !== 'managed')
    yield advice(
      `The casting registry is ${casting.form === 'missing' ? 'missing' : 'not in the managed form'}.`,
      RUN_FIX,
      'casting',
    );
  const names = new Set(Object.values(casting.cast.agents).map((record) => folded(record.persistent_name)));
  for (const { id, name, role, kind, active } of await readRoster(snapshot)) {
    if (kind !== 'agent' || !active || builtInId(name) || names.has(folded(name))) continue;
    yield advice(
      `${name} is on the roster and not in the casting registry.`,
      `Add "${folded(id)}": ${JSON.stringify({ name, role })} to "agents" in casting/registry.json, then run "squad doctor --fix".`,
    );
  }
}

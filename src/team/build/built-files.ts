import * as z from 'zod/mini';
import { UsageError } from '../../errors.ts';
import { formatJson, parseJson, plainText, slugify } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';
import { CEREMONIES_KEY, formatCeremony } from '../ceremonies.ts';
import { charterKey } from '../charter.ts';
import { GENERATED_MARK } from '../generated.ts';
import { oneLine, withoutBullet } from '../markdown/lines.ts';
import { sectionsCalled } from '../markdown/sections.ts';
import { formatTable } from '../markdown/tables.ts';
import { DEFAULT_POLICY, POLICY_KEY } from '../naming/policy.ts';
import { isSupport, roleIdOf } from '../roles.ts';
import { ROSTER_COLUMNS, rosterCells } from '../roster-edits.ts';
import { findMember, parseRoster, readRoster, type Member } from '../roster.ts';
import { builtAgents, type BuiltAgent } from './built-agents.ts';
import type { SquadDefinition } from './builders.ts';

type Part<Name extends keyof SquadDefinition> = NonNullable<SquadDefinition[Name]>;

const STATUS_CELLS = { active: '✅ Active', inactive: '💤 Inactive', retired: '📦 Retired' };

/** The files that a definition stands for, by key. A part that it leaves out has no file. */
export async function builtFiles(
  draft: Draft,
  definition: SquadDefinition,
): Promise<{ files: Map<string, string>; agents: BuiltAgent[] }> {
  const { routing, ceremonies, skills = [], casting } = definition;
  const roster = await readRoster(draft.state);
  const agents = builtAgents(draft, definition, roster);
  const files = new Map<string, string>();
  const add = (key: string, text: string): unknown => files.set(key, `${GENERATED_MARK}\n\n${text.trim()}\n`);

  add('team.md', await teamText(draft, definition, agents, roster));
  if (routing) add('routing.md', routingText(routing));
  if (ceremonies) add(CEREMONIES_KEY, ['# Ceremonies', ...ceremonies.map(ceremonyText)].join('\n\n'));
  for (const { id, charter } of agents) if (charter !== undefined) add(charterKey(id), charter);
  for (const skill of skills) {
    const key = `skills/${slugify(skill.name)}/SKILL.md`;
    if (files.has(key) || !slugify(skill.name))
      throw new UsageError(`The skill "${skill.name}" needs a name of its own.`);
    files.set(key, skillText(skill));
  }
  if (casting) files.set(POLICY_KEY, await policyText(draft, casting));
  return { files, agents };
}

/** People, @copilot, support agents and the issue source cannot be said in a config, so they carry over. */
async function teamText(
  draft: Draft,
  { team }: SquadDefinition,
  agents: BuiltAgent[],
  roster: Member[],
): Promise<string> {
  const present = plainText(await draft.state.read('team.md'));
  const sections = sectionsCalled(present, /^(?:coding agent|issue source)$/).map(({ text }) => text.trim());
  const inSections = parseRoster(sections.join('\n\n'));
  const listed = new Set(team.members.map(slugify));
  const kept = roster
    .filter((member) => !agents.some(({ id }) => id === member.id) && !findMember(inSections, member.name))
    .filter((member) => member.kind !== 'agent' || isSupport(member) || listed.has(slugify(member.name)));
  const charter = (id: string): string => draft.pathOf(charterKey(id));
  const rows = [
    ...agents.map(({ id, name, role, status }) => ({
      name,
      role,
      charter: charter(id),
      status: status === 'active' && roleIdOf(role) === 'scribe' ? '📋 Silent' : STATUS_CELLS[status],
    })),
    ...kept.map(({ id, name, role, kind, status }) => ({
      name,
      role,
      charter: kind === 'agent' ? charter(id) : undefined,
      status: { agent: status, human: '👤 Human', copilot: '🤖 Coding Agent' }[kind],
    })),
  ];
  const parts = [
    `# ${oneLine(team.name)}`,
    team.description && `> ${oneLine(team.description)}`,
    `## Members\n\n${formatTable(ROSTER_COLUMNS, rows.map(rosterCells))}`,
    team.projectContext && `## Project Context\n\n${team.projectContext.trim()}`,
    ...sections,
  ];
  return parts.filter(Boolean).join('\n\n');
}

function routingText({ rules, defaultAgent, fallback }: Part<'routing'>): string {
  const handle = (name: string): string => `@${name.replace(/^@/, '')}`;
  const lines = rules
    .toSorted((a, b) => (a.priority ?? Number.MAX_VALUE) - (b.priority ?? Number.MAX_VALUE))
    .map(({ pattern, agents, tier, description }) => {
      const owners = agents.map(handle).join(', ') + (tier ? ` (${tier} mode)` : '');
      return oneLine(
        `- \`${pattern.replaceAll('`', '')}\` → ${owners}${description ? ` — ${description}` : ''}`,
      );
    });
  const parts = [
    `# Work Routing\n\n## Rules\n\n${lines.join('\n')}`,
    defaultAgent && `**Default agent:** ${oneLine(handle(defaultAgent))}`,
    fallback && `**Fallback:** ${fallback}`,
  ];
  return parts.filter(Boolean).join('\n\n');
}

function ceremonyText({
  name,
  trigger = 'manual',
  schedule,
  participants,
  agenda = '',
}: Part<'ceremonies'>[number]): string {
  const manual = /^(?:manual|schedule)/i.test(trigger);
  return formatCeremony(
    {
      name,
      trigger: manual ? 'manual' : 'auto',
      when: /^retro/i.test(name) || /after|reject|fail|merged/i.test(trigger) ? 'after' : 'before',
      condition: manual || /^auto$/i.test(trigger) ? '' : trigger,
      facilitator: 'lead',
      participants: participants?.join(', ') || 'all-relevant',
      timeBudget: '',
      enabled: true,
      agenda: agenda
        .split('\n')
        .map((line) => withoutBullet(line.trim()))
        .filter(Boolean),
    },
    { Schedule: schedule && `\`${schedule}\`` },
  );
}

function skillText({ content, ...skill }: Part<'skills'>[number]): string {
  const fields = (['name', 'description', 'domain', 'confidence', 'source', 'tools'] as const)
    .filter((field) => skill[field] !== undefined)
    .map((field) => `${field}: ${JSON.stringify(skill[field])}`);
  return `---\n${fields.join('\n')}\n---\n\n${GENERATED_MARK}\n\n${content.trim()}\n`;
}

async function policyText(draft: Draft, casting: Part<'casting'>): Promise<string> {
  const bytes = await draft.state.read(POLICY_KEY);
  const policy = bytes ? parseJson(POLICY_KEY, bytes, z.record(z.string(), z.unknown())) : DEFAULT_POLICY;
  return formatJson({
    ...policy,
    default_naming: casting.allowlistUniverses?.length ? undefined : policy.default_naming,
    allowlist_universes: casting.allowlistUniverses ?? policy.allowlist_universes,
    universe_capacity: casting.capacity ?? policy.universe_capacity,
    overflow_strategy: casting.overflowStrategy,
  });
}

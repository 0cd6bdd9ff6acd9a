import * as path from 'node:path';
import { MissingError, UsageError } from '../../errors.ts';
import { plainText, slugify } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';
import { charterKey } from '../charter.ts';
import { oneLine } from '../markdown/lines.ts';
import { checkName } from '../naming/cast-name.ts';
import { newCharter } from '../new-charter.ts';
import { findMember, type Member } from '../roster.ts';
import type { AgentDefinition, SquadDefinition } from './builders.ts';

export interface BuiltAgent {
  id: string;
  name: string;
  role: string;
  status: NonNullable<AgentDefinition['status']>;
  /** None when the config points at the agent's own charter, which is then the user's to edit. */
  charter?: string;
}

export function builtAgents(
  draft: Draft,
  { agents, defaults }: SquadDefinition,
  roster: Member[],
): BuiltAgent[] {
  const ids = new Set<string>();
  return agents.map((agent) => {
    const name = checkName(agent.name.replace(/^@/, ''));
    const id = findMember(roster, name)?.id ?? slugify(name);
    if (ids.has(id)) throw new UsageError(`Two agents are called ${name}. Give each its own name.`);
    ids.add(id);
    const charter = charterOf(draft, id, { ...defaults, ...agent, name });
    return { id, name, role: oneLine(agent.role), status: agent.status ?? 'active', charter };
  });
}

function charterOf(draft: Draft, id: string, agent: AgentDefinition): string | undefined {
  const { name, role, charter = '', model } = agent;
  if (/^\S+\.md$/.test(charter)) {
    const bytes = draft.files.read(path.posix.normalize(charter.replace(/^\/+/, '')));
    if (!bytes)
      throw new MissingError(
        `${name}'s charter, ${charter}, does not exist. Create it, or leave "charter" out.`,
      );
    return path.posix.normalize(charter) === draft.pathOf(charterKey(id)) ? undefined : plainText(bytes);
  }
  const choice = typeof model === 'string' ? { preferred: model } : model;
  const expertise = agent.capabilities
    ?.map((capability) => `${capability.name} (${capability.level})`)
    .join(', ');
  const text = newCharter({
    name,
    role,
    tagline: agent.description,
    identity: { ...(expertise && { Expertise: expertise }), Tools: agent.tools?.join(', ') },
    model: {
      Preferred: choice?.preferred,
      Rationale: choice?.rationale,
      Fallback: choice?.fallback,
      'Reasoning Effort': agent.reasoningEffort,
      'Context Tier': agent.contextTier,
    },
  });
  return charter.trim() ? `${text}\n## Instructions\n\n${charter.trim()}\n` : text;
}

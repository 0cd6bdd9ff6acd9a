import * as z from 'zod/mini';
import { listing, UsageError } from '../../errors.ts';
import { problemsOf } from '../../text.ts';
// Sets the language of zod's messages.
import '../../operation.ts';

const filled = z.string().check(z.regex(/\S/, 'must not be empty'));
const text = z.optional(z.string());
const texts = z.optional(z.readonly(z.array(z.string())));
const flag = z.optional(z.boolean());
const amount = z.optional(z.number().check(z.gte(0)));
const fraction = z.optional(z.number().check(z.gte(0), z.lte(1)));
const listOf = <Item extends z.ZodMiniType>(item: Item) => z.readonly(z.array(item));

const budget = z.object({ perAgentSpawn: amount, perSession: amount, warnAt: fraction });
const defaults = z.object({
  model: z.optional(z.union([filled, z.object({ preferred: filled, rationale: text, fallback: text })])),
  reasoningEffort: z.optional(z.enum(['auto', 'low', 'medium', 'high', 'xhigh', 'max'])),
  contextTier: z.optional(z.enum(['auto', 'default', 'long_context'])),
  budget: z.optional(budget),
});
const team = z.object({ name: filled, members: listOf(filled), description: text, projectContext: text });
const agent = z.extend(defaults, {
  name: filled,
  role: filled,
  description: text,
  /** The charter's text, or the path of a file that holds it. */
  charter: text,
  tools: texts,
  status: z.optional(z.enum(['active', 'inactive', 'retired'])),
  capabilities: z.optional(
    listOf(z.object({ name: filled, level: z.enum(['expert', 'proficient', 'basic']) })),
  ),
});
const routing = z.object({
  rules: listOf(
    z.object({
      pattern: filled,
      agents: listOf(filled),
      tier: z.optional(z.enum(['direct', 'lightweight', 'standard', 'full'])),
      /** Lower comes first. */
      priority: z.optional(z.number()),
      description: text,
    }),
  ),
  defaultAgent: text,
  fallback: z.optional(z.enum(['ask', 'default-agent', 'coordinator'])),
});
const ceremony = z.object({
  name: filled,
  trigger: text,
  schedule: text,
  participants: texts,
  agenda: text,
  hooks: texts,
});
const hooks = z.object({
  allowedWritePaths: texts,
  blockedCommands: texts,
  maxAskUser: amount,
  scrubPii: flag,
  reviewerLockout: flag,
});
const casting = z.object({
  allowlistUniverses: texts,
  overflowStrategy: z.optional(z.enum(['reject', 'generic', 'rotate'])),
  capacity: z.optional(z.record(z.string(), z.number())),
});
const telemetry = z.object({
  enabled: flag,
  endpoint: text,
  serviceName: text,
  sampleRate: fraction,
  aspireDefaults: flag,
});
const skill = z.object({
  name: filled,
  description: filled,
  domain: filled,
  content: filled,
  confidence: z.optional(z.enum(['low', 'medium', 'high'])),
  source: z.optional(z.enum(['manual', 'observed', 'earned', 'extracted'])),
  tools: z.optional(listOf(z.object({ name: filled, description: text, when: text }))),
});
const squad = z.object({
  version: text,
  team,
  agents: listOf(agent),
  defaults: z.optional(defaults),
  routing: z.optional(routing),
  ceremonies: z.optional(listOf(ceremony)),
  hooks: z.optional(hooks),
  casting: z.optional(casting),
  telemetry: z.optional(telemetry),
  skills: z.optional(listOf(skill)),
});

export type SquadDefinition = z.infer<typeof squad>;
export type AgentDefinition = z.infer<typeof agent>;

/** A builder checks its argument and gives it back. */
function builder<Schema extends z.ZodMiniType>(name: string, schema: Schema) {
  return (definition: z.infer<Schema>): z.infer<Schema> => {
    const { error } = schema.safeParse(definition);
    if (error) throw new UsageError(listing(`${name} was given an invalid definition:`, problemsOf(error)));
    return definition;
  };
}

export const defineSquad = builder('defineSquad', squad);
export const defineTeam = builder('defineTeam', team);
export const defineAgent = builder('defineAgent', agent);
export const defineDefaults = builder('defineDefaults', defaults);
export const defineBudget = builder('defineBudget', budget);
export const defineRouting = builder('defineRouting', routing);
export const defineCeremony = builder('defineCeremony', ceremony);
export const defineHooks = builder('defineHooks', hooks);
export const defineCasting = builder('defineCasting', casting);
export const defineTelemetry = builder('defineTelemetry', telemetry);
export const defineSkill = builder('defineSkill', skill);

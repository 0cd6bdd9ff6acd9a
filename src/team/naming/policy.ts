import * as z from 'zod/mini';
import { inheritedSources } from '../../memory/inherited.ts';
import { parseJson, refuseMisspeltKeys } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';

export const POLICY_KEY = 'casting/policy.json';

const word = z.string().check(z.trim(), z.toLowerCase());

const policySchema = z.looseObject({
  allowlist_universes: z.optional(z.array(z.string())),
  universe_capacity: z.optional(z.record(z.string(), z.number())),
  default_naming: z.optional(word),
  overflow_strategy: z.optional(word),
});

export type CastingPolicy = z.infer<typeof policySchema>;

export const DEFAULT_POLICY: CastingPolicy = {
  casting_policy_version: '1.2',
  allow_custom_universes: true,
  default_naming: 'descriptive',
  allowlist_universes: [],
  universe_capacity: {},
};

/** The team's own policy or, while that allows no universe, the nearest inherited one that does. */
export async function readPolicy(draft: Draft): Promise<CastingPolicy> {
  const bytes = await draft.state.read(POLICY_KEY);
  const own = bytes ? parsePolicy(draft.pathOf(POLICY_KEY), bytes) : DEFAULT_POLICY;
  if (own.allowlist_universes?.length) return own;
  for (const { name, snapshot } of (await inheritedSources(draft.workspace)).toReversed()) {
    const inherited = await snapshot.read(POLICY_KEY);
    const policy = inherited && parsePolicy(`${POLICY_KEY} of ${name}`, inherited);
    if (policy?.allowlist_universes?.length) return policy;
  }
  return own;
}

function parsePolicy(file: string, bytes: Buffer): CastingPolicy {
  const policy = parseJson(file, bytes, policySchema);
  refuseMisspeltKeys(file, policy, Object.keys(policySchema.shape));
  return policy;
}

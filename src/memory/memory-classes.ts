import { findSecrets } from '../backends/screen-secrets.ts';

/** Upstream Squad's classes of memory, as its `memory.*` tools name them. */
export const MEMORY_CLASSES = [
  'TRANSIENT',
  'LOCAL',
  'DECISION',
  'POLICY',
  'COPILOT_MEMORY',
  'FORBIDDEN',
] as const;
export type MemoryClass = (typeof MEMORY_CLASSES)[number];

export interface Classification {
  class: MemoryClass;
  reason: string;
}

const SIGNS: readonly (readonly [MemoryClass, RegExp, string])[] = [
  ['POLICY', /^\W{0,4}(?:always|never|must|do not|don't|policy|rule)\b/i, 'It is worded as a rule.'],
  ['DECISION', /\b(?:decided|decision|we (?:chose|agreed|adopted|will use))\b/i, 'It records a choice.'],
  [
    'TRANSIENT',
    /^\W{0,4}(?:the )?(?:ci|build|pr|tests?|pipeline)(?: #?\d{1,9})? (?:(?:is|are|has|have) )?(?:passed|failed|passing|failing|running|pending|green|red)\b/i,
    'It is a status that will soon be out of date.',
  ],
];

/** A secret is forbidden whatever class was asked for. */
export async function classify(content: string, requested?: MemoryClass): Promise<Classification> {
  const [secret] = await findSecrets([{ key: 'content', before: undefined, after: Buffer.from(content) }]);
  if (secret)
    return { class: 'FORBIDDEN', reason: `Line ${secret.line} looks like a secret (${secret.rule}).` };
  if (requested) return { class: requested, reason: 'This class was asked for.' };
  const [kind, , reason] = SIGNS.find(([, pattern]) => pattern.test(content)) ?? [];
  return { class: kind ?? 'LOCAL', reason: reason ?? 'It is a fact worth keeping for the team.' };
}

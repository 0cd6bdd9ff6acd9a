export type { CastRecord } from './managed.ts';
export { planCastingUpdate, planCastingUpgrade, type CastingOutcome } from './plan-casting.ts';
export { readCasting, type Casting } from './read-casting.ts';

export { cost, type CostReport, type CostTotals } from '../run/cost/cost.ts';
export { initLoop, loop } from '../run/loop/loop.ts';
export { triage, triageHealth, type TriageResult } from '../run/triage/triage.ts';

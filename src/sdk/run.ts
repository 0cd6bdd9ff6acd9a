export { cost, type CostReport, type CostTotals } from '../run/cost/cost.ts';
export { initLoop } from '../run/loop/init-loop.ts';
export { loop } from '../run/loop/loop.ts';
export { triage, triageHealth, type TriageResult } from '../run/triage/triage.ts';

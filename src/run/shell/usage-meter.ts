import type { Cost } from '@agentclientprotocol/sdk';
import * as z from 'zod/mini';
import type { Usage } from '../cost/usage.ts';

// Not in the stable protocol yet, though hosts send it.
const withTokens = z.object({ usage: z.object({ inputTokens: z.int(), outputTokens: z.int() }) });

/** Turns what a host reports during one session into the usage of each turn. */
export class UsageMeter {
  private readonly runningTokenTotals: boolean;
  private before = { inputTokens: 0, outputTokens: 0, cost: 0 };
  private sessionCost: number | undefined;

  constructor(runningTokenTotals: boolean) {
    this.runningTokenTotals = runningTokenTotals;
  }

  /** The protocol's cost is always the session's total. */
  noteCost(cost: Cost | null | undefined): void {
    if (cost?.currency === 'USD') this.sessionCost = cost.amount;
  }

  endTurn(promptResponse: unknown): Usage | undefined {
    const tokens = withTokens.safeParse(promptResponse).data?.usage;
    const { before, sessionCost } = this;
    const cost = sessionCost === undefined ? undefined : Math.max(sessionCost - before.cost, 0);
    if (!tokens && !cost) return undefined;
    const now = tokens ?? before;
    this.before = { ...now, cost: sessionCost ?? 0 };
    const running = !tokens || (this.runningTokenTotals && now.inputTokens >= before.inputTokens);
    const spent = (part: 'inputTokens' | 'outputTokens'): number =>
      Math.max(now[part] - (running ? before[part] : 0), 0);
    return { inputTokens: spent('inputTokens'), outputTokens: spent('outputTokens'), cost };
  }
}

import { cost, type CostReport, type CostTotals } from '../../run/cost/cost.ts';
import { formatCount, formatDollars } from '../../run/cost/usage.ts';
import { plural } from '../../text.ts';
import { defineCommand } from '../command.ts';
import { table, warn } from '../output.ts';

export default defineCommand({
  name: 'cost',
  summary: 'Add up the tokens and cost in the orchestration log',
  example: 'squad cost --all --agent Wren',
  options: {
    all: { help: 'Count everything, not only what is newer than the last session log' },
    agent: { value: 'NAME', help: 'Count one agent' },
  },
  async run({ options: { all, agent }, open }) {
    const report = await cost(await open(), { all, agent });
    for (const { key, text } of report.unreadable)
      warn(`${key}: "${text}" is not counted. Write the usage as "1,200 in / 340 out — $0.0210".`);
    return { data: report, text: describe(report) };
  },
});

function describe({ since, agents, total }: CostReport): string {
  const scope = since ? ` since ${since} (--all counts earlier ones)` : '';
  if (total.dispatches === 0) return `No dispatches are logged${scope}.`;
  const lines = [
    `${plural(total.dispatches, 'dispatch', 'dispatches')}${scope}`,
    table([
      ['Agent', 'Dispatches', 'Tokens in', 'Tokens out', 'Cost'],
      ...agents.map((totals) => rowOf(totals.agent, totals)),
      rowOf('Total', total),
    ]),
  ];
  if (total.withoutCost > 0)
    lines.push(
      `Not included: the cost of ${total.withoutCost} and the tokens of ${total.withoutUsage}, which were not reported.`,
    );
  return lines.join('\n');
}

function rowOf(name: string, totals: CostTotals): string[] {
  const tokens = (count: number): string =>
    totals.withoutUsage < totals.dispatches ? formatCount(count) : '—';
  const dollars = totals.withoutCost < totals.dispatches ? formatDollars(totals.cost) : '—';
  return [name, String(totals.dispatches), tokens(totals.inputTokens), tokens(totals.outputTokens), dollars];
}

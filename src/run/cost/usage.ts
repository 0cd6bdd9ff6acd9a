export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** In US dollars, where the host reports it. */
  cost?: number;
}

export const USAGE_NOT_REPORTED = 'not reported';

const COUNT = String.raw`(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})`;
const DOLLARS = String.raw`~?\$ ?(\d{1,3}(?:,\d{3}){1,2}\.\d{1,12}|\d{1,9}(?:\.\d{1,12})?)`;
const USAGE = new RegExp(`^~?${COUNT} ?in ?/ ?~?${COUNT} ?out(?: ?[—–-]{1,2} ?${DOLLARS})?(?: \\(.*)?$`, 'i');

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatDollars(amount: number): string {
  return `$${amount.toFixed(4)}`;
}

/** The "Token usage" cell of a log, as upstream Squad writes it too. */
export function formatUsage({ inputTokens, outputTokens, cost }: Usage): string {
  const tokens = `${formatCount(inputTokens)} in / ${formatCount(outputTokens)} out`;
  return cost === undefined ? tokens : `${tokens} — ${formatDollars(cost)}`;
}

/** Undefined for any other form: "1.200" and "$0,02" could each mean two things. */
export function parseUsage(cell: string): Usage | undefined {
  const [input, output, cost] = USAGE.exec(cell.replace(/\s+/g, ' '))?.slice(1) ?? [];
  if (!input || !output) return undefined;
  const number = (digits: string): number => Number(digits.replaceAll(',', ''));
  return { inputTokens: number(input), outputTokens: number(output), ...(cost && { cost: number(cost) }) };
}

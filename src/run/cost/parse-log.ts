import { fieldOf, labelOf, plain, proseLines } from '../../team/markdown/lines.ts';
import { parseUsage, USAGE_NOT_REPORTED, type Usage } from './usage.ts';

export interface LoggedDispatch {
  /** Undefined where the log does not say. */
  agent?: string;
  usage?: Usage;
  /** A usage cell that is there and cannot be understood. */
  unreadable?: string;
}

/** The dispatches in one file of `orchestration-log/`: rows of a Field/Value table, or `**Field:** value` lines. */
export function parseLog(text: string): LoggedDispatch[] {
  const entries: { agent?: string; usage?: string }[] = [];
  for (const line of proseLines(text)) {
    const field = rowOf(line.text) ?? fieldOf(line.text);
    const part =
      field?.label === 'agent routed' ? 'agent' : field?.label === 'token usage' ? 'usage' : undefined;
    if (!field || !part) continue;
    const last = entries.at(-1);
    if (last && last[part] === undefined) last[part] = field.value;
    else entries.push({ [part]: field.value });
  }
  return entries.map(({ agent = '', usage: cell = '' }) => {
    const name = plain(agent.split(/[(—–]/)[0]!).replace(/^@/, '') || undefined;
    const text = cell.replace(/[*`]/g, '').trim();
    const usage = parseUsage(text);
    const absent = ['', 'n a', USAGE_NOT_REPORTED].includes(labelOf(text));
    return { agent: name, ...(usage ? { usage } : !absent && { unreadable: text }) };
  });
}

function rowOf(text: string): { label: string; value: string } | undefined {
  const [label = '', value] = text.replace(/^\|/, '').split('|');
  return value === undefined ? undefined : { label: labelOf(label), value };
}

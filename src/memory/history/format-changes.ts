import { oneLine } from '../../text.ts';
import { shortened } from '../entry-text.ts';
import type { EntryChange } from './entry-changes.ts';
import type { LogEntry } from './log.ts';

const MAX_LISTED = 12;
const MAX_PREVIEWED = 3;

function headline({ type, key, title, from, author }: EntryChange): string {
  const place = from ? `${from} → ${key}` : key;
  const by = author && type === 'added' && !key.startsWith('agents/') ? ` (by ${shortened(author, 40)})` : '';
  return `${type.padEnd(7)} ${place}${title === key ? '' : `: ${shortened(title, 120)}`}${by}`;
}

function changedLines({ addedLines, removedLines }: EntryChange): string[] {
  return [...removedLines.map((line) => `- ${line}`), ...addedLines.map((line) => `+ ${line}`)];
}

export function formatDiff(changes: EntryChange[]): string {
  const format = (change: EntryChange): string =>
    [headline(change), ...changedLines(change).map((line) => `  ${line}`.trimEnd())].join('\n');
  return changes.map(format).join('\n\n') || 'No entry differs.';
}

export function formatLog(entries: LogEntry[]): string {
  return entries.map(formatLogEntry).join('\n\n') || 'No change is recorded.';
}

function formatLogEntry({ id, time, author, agent, message, changes }: LogEntry): string {
  const who = agent ? `${agent} (${author})` : author;
  const heading = [id?.slice(0, 10), time?.replace(/\.\d+/, ''), who, message].filter(Boolean).join('  ');
  const lines = changes.slice(0, MAX_LISTED).flatMap((change) => {
    // A title such as "Learnings" does not say what is new.
    const preview = change.type === 'changed' ? changedLines(change).filter((line) => line.length > 2) : [];
    return [
      headline(change),
      ...preview.slice(0, MAX_PREVIEWED).map((line) => `  ${shortened(oneLine(line), 110)}`),
    ];
  });
  const range = id ? ` ${id.slice(0, 10)}~1 ${id.slice(0, 10)}` : '';
  if (changes.length > MAX_LISTED) lines.push(`and ${changes.length - MAX_LISTED} more: squad diff${range}`);
  return [heading, ...lines].join('\n  ');
}

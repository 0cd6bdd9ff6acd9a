import { styleText } from 'node:util';
import { isTerminal, write, type StreamName } from './standard-streams.ts';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

export function styled(style: Style, text: string, stream: StreamName = 'stdout'): string {
  return isTerminal(stream) && !process.env.NO_COLOR ? styleText(style, text) : text;
}

/** Other people's text must not be able to drive the terminal, so only colour codes pass. */
export function printable(text: string): string {
  return text.replace(/\x1b(?!\[[\d;]*m)|[\0-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x80-\x9f]/g, '');
}

export function print(text: string): void {
  clearProgress();
  write('stdout', `${printable(text)}\n`);
}

export function printError(text: string): void {
  clearProgress();
  write('stderr', `${printable(text)}\n`);
}

export function warn(text: string): void {
  printError(`${styled('yellow', '⚠', 'stderr')} ${text}`);
}

let progressShown = false;

/** One line that the next replaces. It is shown only to a person, and only once the command has taken a while. */
export function progress(text: string): void {
  if (process.uptime() < 0.3 || !isTerminal('stderr')) return;
  write('stderr', `\r\x1b[K${printable(text).slice(0, process.stderr.columns - 2)}…`);
  progressShown = true;
}

export function clearProgress(): void {
  if (progressShown) write('stderr', '\r\x1b[K');
  progressShown = false;
}

/** Rows with aligned columns. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]!))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

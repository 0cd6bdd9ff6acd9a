import { labelOf, oneLine, type Line } from './lines.ts';

export interface Row {
  line: Line;
  cells: string[];
}

export interface Table {
  /** The header's cells, each as `labelOf` gives it. */
  columns: string[];
  sections: readonly string[];
  rows: Row[];
  /** The index of its last line. */
  end: number;
}

const BAR = /(?<!\\)\|/;

export function tablesOf(lines: Line[]): Table[] {
  const tables: Table[] = [];
  let table: Table | undefined;
  for (const [at, line] of lines.entries()) {
    if (isRule(line)) continue;
    const next = lines[at + 1];
    if (line.heading || !BAR.test(line.text)) table = undefined;
    else if (next && isRule(next)) {
      table = {
        columns: cellsOf(line.text).map(labelOf),
        sections: line.sections,
        rows: [],
        end: next.index,
      };
      tables.push(table);
    } else if (table && (line.index === table.end + 1 || line.text.startsWith('|'))) {
      table.rows.push({ line, cells: cellsOf(line.text) });
      table.end = line.index;
    } else table = undefined;
  }
  return tables;
}

function isRule({ text }: Line): boolean {
  return text.includes('|') && text.includes('-') && !/[^\s|:-]/.test(text);
}

function cellsOf(text: string): string[] {
  const cells = text.split(BAR).map((cell) => cell.trim().replaceAll('\\|', '|'));
  return cells.slice(text.startsWith('|') ? 1 : 0, /(?<!\\)\|$/.test(text) ? -1 : undefined);
}

/** The index of the first column with one of these labels, in their order; -1 if there is none. */
export function columnOf({ columns }: Table, labels: readonly string[]): number {
  return labels.map((label) => columns.indexOf(label)).find((index) => index >= 0) ?? -1;
}

export function formatRow(cells: readonly string[]): string {
  return `| ${cells.map(escapeCell).join(' | ')} |`;
}

export function formatTable(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  return [columns, columns.map(() => '---'), ...rows].map(formatRow).join('\n');
}

/** A row's text with one cell changed. The other cells and the padding stay as they are. */
export function withCell(text: string, column: number, edit: (cell: string) => string): string {
  const parts = text.split(BAR);
  const at = column + (text.trim().startsWith('|') ? 1 : 0);
  const part = parts[at];
  if (part === undefined) return text;
  const cell = part.trim();
  const start = cell ? part.indexOf(cell) : Math.min(part.length, 1);
  const edited = escapeCell(edit(cell.replaceAll('\\|', '|')));
  parts[at] = part.slice(0, start) + edited + part.slice(start + cell.length);
  return parts.join('|');
}

function escapeCell(text: string): string {
  return oneLine(text).replaceAll('|', '\\|');
}

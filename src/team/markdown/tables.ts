import { labelOf, oneLine, type Line } from './lines.ts';

export interface Row {
  line: Line;
  cells: string[];
}

export interface Header {
  /** Its cells, each as `labelOf` gives it. */
  columns: string[];
}

export interface Table extends Header {
  sections: readonly string[];
  rows: Row[];
  /** The index of its last line. */
  end: number;
}

const BAR = /(?<!\\)\|/;

/**
 * The tables whose columns `isWanted` accepts. Such a header needs neither a blank line above it nor a rule
 * below it, and a rule between two rows only sets them apart.
 */
export function tablesOf(lines: Line[], isWanted: (header: Header) => boolean): Table[] {
  const tables: Table[] = [];
  let table: Table | undefined;
  for (const [at, line] of lines.entries()) {
    const adjoins = table?.end === line.index - 1;
    if (isRule(line)) {
      if (table && (adjoins || table.rows.length === 0)) table.end = line.index;
      continue;
    }
    if (line.heading || !BAR.test(line.text)) {
      table = undefined;
      continue;
    }
    const [cells, next] = [cellsOf(line.text), lines[at + 1]];
    const isRuled = next !== undefined && isRule(next);
    const columns = isRuled || (!adjoins && line.text.startsWith('|')) ? cells.map(labelOf) : undefined;
    const continues = adjoins
      ? !isRuled || cells.length === table!.columns.length
      : !isRuled && line.text.startsWith('|');
    if (columns && isWanted({ columns })) {
      table = { columns, sections: line.sections, rows: [], end: line.index };
      tables.push(table);
    } else if (table && continues) {
      table.rows.push({ line, cells });
      table.end = line.index;
    } else table = undefined;
  }
  return tables;
}

/** Smart punctuation turns hyphens into dashes. */
function isRule({ text }: Line): boolean {
  return text.includes('|') && /[-–—]/.test(text) && !/[^\s|:–—-]/.test(text);
}

export function cellsOf(text: string): string[] {
  const cells = text.split(BAR).map((cell) => cell.trim().replaceAll('\\|', '|'));
  return cells.slice(text.startsWith('|') ? 1 : 0, /(?<!\\)\|$/.test(text) ? -1 : undefined);
}

/** The index of the first column with one of these labels, in their order; -1 if there is none. */
export function columnOf({ columns }: Header, labels: readonly string[]): number {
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
  const part = parts[at] ?? '';
  const cell = part.trim();
  const start = cell ? part.indexOf(cell) : Math.min(part.length, 1);
  const edited = escapeCell(edit(cell.replaceAll('\\|', '|')));
  if (!cell && !edited) return text;
  // A row may leave out its last cells.
  parts[at] = part.slice(0, start) + edited + part.slice(start + cell.length);
  return parts.join('|');
}

function escapeCell(text: string): string {
  return oneLine(text).replaceAll('|', '\\|');
}

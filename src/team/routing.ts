import type { Snapshot } from '../backends/snapshot.ts';
import { fieldOf, plain, proseLines, withoutBullet, type Line } from './markdown/lines.ts';
import { readDocument } from './markdown/read.ts';
import { columnOf, tablesOf, type Header, type Table } from './markdown/tables.ts';

export interface RoutingRule {
  /** A kind of work in words, a path or glob, or an issue label. */
  kind: 'work' | 'path' | 'label';
  /** The work type, pattern or label as it reads. */
  subject: string;
  /** The paths and globs in the rule. */
  globs: string[];
  /** Names as written, which may or may not be on the roster. */
  owners: string[];
  /** Who steps in for the owners. */
  secondary: string[];
  examples: string;
  /** The index of the rule's line in `routing.md`. */
  line: number;
  /** In a table, the columns that name members. */
  ownerColumns?: number[];
}

export interface Routing {
  rules: RoutingRule[];
  defaultAgent?: string;
}

export interface RoutingColumns {
  kind: RoutingRule['kind'];
  subject: number;
  owner: number;
  secondary: number;
  examples: number;
}

export const ARROW = /[→⟶⇒]|[-–—]?[-–—=]>/;

/** Every rule of `routing.md`, in any of its dialects and in the file's order. */
export function parseRouting(text: string): Routing {
  const lines = proseLines(text);
  const rules = [...routingTables(lines).flatMap(rulesOfTable), ...lines.flatMap(ruleOfLine)];
  const fallback = lines.map((line) => fieldOf(line.text)).find((field) => field?.label === 'default agent');
  return {
    rules: rules.filter(({ subject }) => subject && !subject.startsWith('{')).sort((a, b) => a.line - b.line),
    defaultAgent: ownersOf(fallback?.value ?? '')[0],
  };
}

export async function readRouting(snapshot: Snapshot): Promise<Routing> {
  return parseRouting(await readDocument(snapshot, 'routing.md'));
}

export function routingTables(lines: Line[]): Table[] {
  return tablesOf(lines, (header) => routingColumns(header) !== undefined);
}

export function routingColumns(table: Header): RoutingColumns | undefined {
  const owner = columnOf(table, [
    'route to',
    'routes to',
    'assigned to',
    'agent',
    'agents',
    'owner',
    'owners',
    'primary',
    'primary agent',
    'who',
    'member',
    'assignee',
  ]);
  const subjects = {
    work: columnOf(table, [
      'work type',
      'work types',
      'type of work',
      'domain',
      'area',
      'topic',
      'work',
      'signal',
      'keywords',
      'task',
      'task type',
    ]),
    path: columnOf(table, ['pattern', 'pattern glob', 'module', 'path', 'paths', 'files', 'glob']),
    label: columnOf(table, ['label']),
  };
  const kind = (['work', 'path', 'label'] as const).find((candidate) => subjects[candidate] >= 0);
  if (!kind || owner < 0) return undefined;
  return {
    kind,
    subject: subjects[kind],
    owner,
    secondary: columnOf(table, ['secondary', 'backup', 'fallback']),
    examples: columnOf(table, ['examples', 'example', 'reason', 'description', 'notes']),
  };
}

function rulesOfTable(table: Table): RoutingRule[] {
  const columns = routingColumns(table)!;
  return table.rows.map(({ cells, line }) => ({
    ...subjectOf(cells[columns.subject] ?? '', columns.kind),
    owners: ownersOf(cells[columns.owner] ?? ''),
    secondary: ownersOf(cells[columns.secondary] ?? ''),
    examples: plain(cells[columns.examples] ?? ''),
    line: line.index,
    ownerColumns: [columns.owner, columns.secondary].filter((column) => column >= 0),
  }));
}

/** `**Billing work** → Wren` and ``- `api-*` → @wren — why``. */
function ruleOfLine({ text, index, heading }: Line): RoutingRule[] {
  const rule = withoutBullet(text);
  const arrow = ARROW.exec(rule);
  if (heading || !arrow) return [];
  const subject = rule.slice(0, arrow.index).trim();
  // An arrow inside the emphasis belongs to a principle, such as "**Quick facts → answer directly.**".
  if (!/^(\*\*|`).*\1$/.test(subject)) return [];
  const [owners = '', ...description] = rule.slice(arrow.index + arrow[0].length).split(/ [—–-] |: /);
  const parts = { owners: ownersOf(owners), secondary: [], examples: plain(description.join(' ')) };
  return [{ ...subjectOf(subject, 'work'), ...parts, line: index }];
}

function subjectOf(cell: string, kind: RoutingRule['kind']): Pick<RoutingRule, 'kind' | 'subject' | 'globs'> {
  if (kind === 'label') return { kind, subject: plain(cell), globs: [] };
  const quoted = Array.from(cell.matchAll(/`([^`]+)`/g), (match) => match[1]!.trim());
  const unemphasised = /^\*\*[^*/].*[^*/]\*\*$/.test(cell) ? cell.slice(2, -2) : cell;
  const candidates = quoted.length > 0 ? quoted : unemphasised.replaceAll('\\*', '*').split(/,\s+/);
  const globs = candidates.filter(
    (text) => isGlob(text) || (kind === 'path' && !/\s/.test(text) && /[./]/.test(text)),
  );
  const hasWords = quoted.length > 0 && /\p{L}/u.test(cell.replace(/`[^`]+`/g, ''));
  const onlyGlobs = globs.length === candidates.length && !hasWords;
  return onlyGlobs
    ? { kind: 'path', subject: globs.join(', '), globs }
    : { kind: 'work', subject: plain(cell), globs };
}

/** Whether a rule's subject is a path or a pattern, and not words such as "CI/CD". */
export function isGlob(text: string): boolean {
  return !/\s/.test(text) && /\*|\/$|^\.?[a-z_.][\w.-]*\/|^[\w-]*\.[a-z]{1,5}$/.test(text);
}

/** The names in `Wren 🔧`, `Wren + Moss`, `Wren (api), Moss (ui)` or `@copilot 🤖`. */
export function ownersOf(cell: string): string[] {
  return plain(cell)
    .replace(/\([^()]*\)|\{[^{}]*\}/g, '')
    .split(/[+,&/;]| and | or | then /i)
    .map((name) => name.trim().replace(/^@(?!copilot$)/i, ''))
    .filter(
      (name) => /[\p{L}\p{N}]/u.test(name) && !/^(?:relevant agents|named member|none|all|any)$/i.test(name),
    );
}

import { slugify } from '../text.ts';
import { appendBlock, editLines, insertAfter } from './markdown/edit.ts';
import { oneLine, proseLines } from './markdown/lines.ts';
import { formatRow, formatTable, withCell } from './markdown/tables.ts';
import { replaceName } from './mentions.ts';
import type { Member } from './roster.ts';
import {
  ARROW,
  isGlob,
  ownersOf,
  parseRouting,
  routingColumns,
  routingTables,
  type RoutingRule,
} from './routing.ts';

export interface NewRule {
  /** A work type in words, or a glob. */
  subject: string;
  owners: string[];
  examples?: string;
}

export const EMPTY_ROUTING = '# Work Routing\n';

/** `routing.md` with the rule added in the file's dialect. A rule on the same subject gets the new owners instead. */
export function setRoutingRule(text: string, rule: NewRule): string {
  const kind = isGlob(rule.subject) ? 'path' : 'work';
  const [owners, examples] = [rule.owners.join(' + '), rule.examples ?? ''];
  const { rules } = parseRouting(text);
  const tables = routingTables(proseLines(text)).map((table) => ({ table, columns: routingColumns(table) }));
  const same = findRule(rules, rule.subject);
  if (same) {
    const columns = tables.find(({ table }) =>
      table.rows.some(({ line }) => line.index === same.line),
    )?.columns;
    const edit = (line: string): string => {
      const edited = withOwners(line, same, (cell, column) => (column === 0 ? owners : cell));
      return columns && columns.examples >= 0 && examples
        ? withCell(edited, columns.examples, () => examples)
        : edited;
    };
    return editLines(text, [[same.line, edit]]);
  }

  const subject = kind === 'path' ? `\`${rule.subject}\`` : rule.subject;
  const { table, columns } = tables.find((candidate) => candidate.columns?.kind === kind) ?? {};
  if (table && columns) {
    const values = { [columns.subject]: subject, [columns.owner]: owners, [columns.examples]: examples };
    return insertAfter(text, table.end, formatRow(table.columns.map((_, at) => values[at] || '—')));
  }
  const lastLine = rules.findLast(({ ownerColumns }) => !ownerColumns);
  if (lastLine) {
    const line = `- ${kind === 'path' ? subject : `**${subject}**`} → ${owners}${examples && ` — ${examples}`}`;
    return insertAfter(text, lastLine.line, oneLine(line));
  }
  const [heading, header] =
    kind === 'path'
      ? ['Paths', ['Pattern', 'Owner', 'Reason']]
      : ['Routing Table', ['Work Type', 'Route To', 'Examples']];
  return appendBlock(
    text || EMPTY_ROUTING,
    `## ${heading}\n\n${formatTable(header, [[subject, owners, examples || '—']])}`,
  );
}

export function findRule(rules: RoutingRule[], subject: string): RoutingRule | undefined {
  const spelling = (text: string): string => (isGlob(text) ? text : text.toLowerCase().replace(/\s+/g, ' '));
  return rules.find((rule) => rule.kind !== 'label' && spelling(rule.subject) === spelling(subject));
}

/** Captures what stands between the owners in a cell, outside their brackets. */
const BETWEEN_OWNERS = /([+,&/;](?![^()]{0,80}\))| and | or | then )/i;

export function renameInRouting(text: string, member: Member, name: string): string {
  const renamed = (part: string): string => replaceName(part, ownersOf(part)[0]!, name, 1);
  return editOwners(text, member, (cell) =>
    cell
      .split(BETWEEN_OWNERS)
      .map((part) => (names(member, part) ? renamed(part) : part))
      .join(''),
  );
}

/** Takes a member out of every rule. Work that it alone owned goes to `heir`, or stays without an owner. */
export function removeFromRouting(text: string, member: Member, heir: string | undefined): string {
  return editOwners(text, member, (cell, column) => {
    const parts = cell.split(BETWEEN_OWNERS).filter((_, at) => at % 2 === 0);
    const others = parts.filter((part) => !names(member, part)).map((part) => part.trim());
    if (others.length === parts.length) return cell;
    const isOrphaned = ownersOf(others.join(',')).length === 0;
    return [...(isOrphaned && column === 0 && heir ? [heir] : []), ...others].join(' + ') || '—';
  });
}

type OwnerEdit = (cell: string, column: number) => string;

function editOwners(text: string, member: Member, edit: OwnerEdit): string {
  const { rules, defaultAgent } = parseRouting(text);
  const edited = editLines(
    text,
    rules
      .filter(({ owners, secondary }) => [...owners, ...secondary].some((owner) => names(member, owner)))
      .map((rule) => [rule.line, (line) => withOwners(line, rule, edit)]),
  );
  if (!defaultAgent || !names(member, defaultAgent)) return edited;
  return edited.replace(
    /(default\s{1,4}agent[*_: \t\xa0]{1,8})([^\r\n]+)/i,
    (_, label: string, cell: string) => label + edit(cell, 0),
  );
}

function withOwners(line: string, { ownerColumns }: RoutingRule, edit: OwnerEdit): string {
  if (ownerColumns)
    return ownerColumns.reduce((row, column, at) => withCell(row, column, (cell) => edit(cell, at)), line);
  const arrow = ARROW.exec(line)!;
  const start = arrow.index + arrow[0].length;
  const owners = line
    .slice(start)
    .split(/ [—–-] |: /)[0]!
    .trim();
  return line.slice(0, start) + line.slice(start).replace(owners, () => edit(owners, 0));
}

function names(member: Member, owner: string): boolean {
  return [member.name, member.id].map(slugify).includes(slugify(ownersOf(owner)[0] ?? ''));
}

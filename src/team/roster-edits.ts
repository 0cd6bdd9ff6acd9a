import { slugify } from '../text.ts';
import { appendBlock, editLines, insertAfter } from './markdown/edit.ts';
import { oneLine, proseLines } from './markdown/lines.ts';
import { formatRow, formatTable, withCell } from './markdown/tables.ts';
import { replaceName } from './mentions.ts';
import { nameColumn, rosterEntries, rosterTables, sectionKind, type Member } from './roster.ts';

export interface RosterRow {
  name: string;
  role: string;
  /** The charter's path; none for a person. */
  charter?: string;
  /** Such as `✅ Active` or `👤 Human`. */
  status: string;
}

export const ROSTER_COLUMNS = ['Name', 'Role', 'Charter', 'Status'];

export function rosterCells({ name, role, charter, status }: RosterRow): string[] {
  return [name, role, charter ? `\`${charter}\`` : '—', status];
}

/** `team.md` with one more member, in the dialect that it uses. `line` is the exact line that was added. */
export function addRosterRow(text: string, row: RosterRow): { text: string; line: string } {
  const lines = proseLines(text);
  const human = row.status.includes('👤');
  const tables = rosterTables(lines).filter(
    ({ sections }) => !/^(coding|built in)/.test(sections.at(-1) ?? ''),
  );
  const kinds = new Map(lines.map(({ index, sections }) => [index, sectionKind(sections) ?? 'agents']));
  for (const kind of human ? ['humans', 'agents'] : ['agents']) {
    const table = tables.find(({ end }) => kinds.get(end) === kind);
    if (table) {
      const [name, role, charter, status] = rosterCells(row);
      const values = new Map(Object.entries({ role, charter, status, badge: status }));
      const unmarked = human && kind === 'agents' && !table.columns.includes('status');
      const nameAt = nameColumn(table);
      const cells = table.columns.map((column, at) =>
        at === nameAt ? `${unmarked ? '👤 ' : ''}${name}` : (values.get(column) ?? '—'),
      );
      return { text: insertAfter(text, table.end, formatRow(cells)), line: formatRow(cells) };
    }
    const last = rosterEntries(text).findLast(
      ({ line, kind: is }) => is !== 'copilot' && kinds.get(line) === kind,
    );
    if (last && !lines.find(({ index }) => index === last.line)!.text.includes('|')) {
      const line = `- ${human && kind === 'agents' ? '👤 ' : ''}**${oneLine(row.name)}** — ${oneLine(row.role)}`;
      return { text: insertAfter(text, last.line, line), line };
    }
  }
  const [table, line] = [formatTable(ROSTER_COLUMNS, [rosterCells(row)]), formatRow(rosterCells(row))];
  const heading = lines.find((candidate) => candidate.heading && candidate.sections.at(-1) === 'members');
  if (heading?.text.startsWith('#')) return { text: insertAfter(text, heading.index, `\n${table}\n`), line };
  return { text: appendBlock(text, `## Members\n\n${table}`), line };
}

export function removeRosterRow(text: string, member: Pick<Member, 'name'>): string {
  return editLines(
    text,
    linesOf(text, member).map((line) => [line, () => undefined]),
  );
}

export function renameRosterRow(text: string, member: Member, to: { name: string; id: string }): string {
  const columns = new Map(
    rosterTables(proseLines(text)).flatMap((table) => {
      const nameAt = nameColumn(table);
      return table.rows.map(({ line }) => [line.index, nameAt] as const);
    }),
  );
  const rename = (part: string): string => replaceName(part, member.name, to.name, 1);
  const edit = (line: string, column: number | undefined): string =>
    (column === undefined ? rename(line) : withCell(line, column, rename)).replace(
      /(agents[\\/])([^\\/|]+)(?=[\\/])/g,
      (all, agents: string, folder: string) =>
        slugify(folder) === slugify(member.id) ? agents + to.id : all,
    );
  return editLines(
    text,
    linesOf(text, member).map((index) => [index, (line) => edit(line, columns.get(index))]),
  );
}

function linesOf(text: string, { name }: Pick<Member, 'name'>): number[] {
  return rosterEntries(text)
    .filter((entry) => slugify(entry.name) === slugify(name))
    .map(({ line }) => line);
}

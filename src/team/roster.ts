import type { Snapshot } from '../backends/snapshot.ts';
import { MissingError } from '../errors.ts';
import { slugify } from '../text.ts';
import { plain, proseLines, withoutBullet, type Line } from './markdown/lines.ts';
import { readDocument } from './markdown/read.ts';
import { columnOf, tablesOf, type Header, type Table } from './markdown/tables.ts';

export interface Member {
  /** An agent's folder under `agents/`. For the others, the slug of the name. */
  id: string;
  name: string;
  role: string;
  kind: 'agent' | 'human' | 'copilot';
  /** As the roster has it, without emoji. */
  status: string;
  /** False once the status says retired, inactive or the like. */
  active: boolean;
  /** What the roster says the member covers, if anything. */
  notes: string;
  /** The index of the member's line in `team.md`. */
  line: number;
}

const ROSTER_HEADING =
  /^(?:(?:active |team |squad )?(?:members|roster|agents)|(?:the )?team|built in support agents|coding agent)$/;
const HUMAN_HEADING = /^humans?(?: team)?(?: members)?$/;
const OTHER_HEADING =
  /^(?:coordinator|alumni|retired|former|archived|capabilities|project context|issue source)\b/;
const NAME_COLUMNS = ['name', 'agent', 'member'];
const NOTES_COLUMNS = ['notes', 'expertise', 'focus', 'scope', 'description'];

/** Every member of `team.md`, in any of its dialects. A name that is listed twice counts once. */
export function parseRoster(text: string): Member[] {
  const seen = new Set<string>();
  return rosterEntries(text).filter(({ name }) => !seen.has(slugify(name)) && seen.add(slugify(name)));
}

/** Like `parseRoster`, with the repeats. */
export function rosterEntries(text: string): Member[] {
  const lines = proseLines(text);
  const fromTables = rosterTables(lines).flatMap(membersOfTable);
  const fromLines = lines.map(memberOfLine);
  return [...fromTables, ...fromLines]
    .filter((member) => member !== undefined)
    .sort((a, b) => a.line - b.line);
}

/** The roster, with each agent's `id` spelt as its folder is. Empty when there is no `team.md`. */
export async function readRoster(snapshot: Snapshot): Promise<Member[]> {
  const [team, names] = await Promise.all([readDocument(snapshot, 'team.md'), snapshot.list('agents')]);
  const exact = new Set(names);
  const folders = new Map(names.map((folder) => [slugify(folder), folder]));
  return parseRoster(team).map((member) =>
    member.kind !== 'agent' || exact.has(member.id)
      ? member
      : { ...member, id: folders.get(slugify(member.id)) ?? folders.get(slugify(member.name)) ?? member.id },
  );
}

const bySlug = new WeakMap<readonly Member[], Map<string, Member>>();

/** By name or id, in any case, with or without `@`. */
export function findMember(roster: readonly Member[], name: string): Member | undefined {
  // The last entry for a slug wins: a name over an id, and an earlier member over a later one.
  const slugs = (field: 'id' | 'name'): [string, Member][] =>
    roster.toReversed().map((member) => [slugify(member[field]), member]);
  return bySlug
    .getOrInsertComputed(roster, () => new Map([...slugs('id'), ...slugs('name')]))
    .get(slugify(plain(name)));
}

export function requireMember(roster: readonly Member[], name: string): Member {
  const member = findMember(roster, name);
  if (member) return member;
  const names = roster.map((other) => other.name).join(', ');
  throw new MissingError(
    `"${name}" is not on the team. ${names ? `The members are: ${names}.` : 'Hire someone with "squad cast --role ROLE".'}`,
  );
}

export function rosterTables(lines: Line[]): Table[] {
  return tablesOf(lines, (header) => nameColumn(header) >= 0 && header.columns.includes('role')).filter(
    ({ sections }) =>
      sectionKind(sections) !== undefined || (sections.length <= 1 && !OTHER_HEADING.test(sections[0] ?? '')),
  );
}

export function nameColumn(header: Header): number {
  return columnOf(header, NAME_COLUMNS);
}

/** Who is listed under these headings. The title counts only for what stands directly below it. */
export function sectionKind(sections: readonly string[]): 'agents' | 'humans' | undefined {
  for (const label of sections.slice(sections.length > 2 ? 1 : -1).reverse()) {
    if (OTHER_HEADING.test(label)) return undefined;
    if (HUMAN_HEADING.test(label)) return 'humans';
    if (ROSTER_HEADING.test(label)) return 'agents';
  }
  return undefined;
}

function membersOfTable(table: Table): (Member | undefined)[] {
  const columns = [NAME_COLUMNS, ['role'], ['status', 'badge'], NOTES_COLUMNS, ['charter']].map((labels) =>
    columnOf(table, labels),
  );
  return table.rows.map(({ cells, line }) => {
    const [name = '', role = '', status = '', notes = '', charter = ''] = columns.map((at) => cells[at]);
    const folder = /agents[\\/]([a-z0-9\u00c0-\uffff][\w.\u00c0-\uffff-]*)[\\/]/i.exec(charter)?.[1];
    return memberOf(line, { name, role, status, notes, folder });
  });
}

/** `🔧  Wren — Backend Dev  Queues, SQL` and `- **Ada Quill** — Designer`. */
function memberOfLine(line: Line): Member | undefined {
  if (line.heading || /^[>|]/.test(line.text) || !sectionKind(line.sections)) return undefined;
  const text = withoutBullet(line.text);
  const dash = /\s(?:[—–]|--?)\s|—/.exec(text);
  if (!dash) return undefined;
  const name = text.slice(0, dash.index);
  // A sentence with a dash in it is not a member.
  if (!/^@?[\p{L}\p{N}][\p{L}\p{M}\p{N}.'’_-]*(?: [\p{L}\p{M}\p{N}.'’_-]+){0,3}$/u.test(plain(name)))
    return undefined;
  if (text === line.text && /^\p{L}/u.test(text) && / \p{Ll}/u.test(plain(name))) return undefined;
  const [role = '', ...notes] = text
    .slice(dash.index + dash[0].length)
    .trim()
    .split(/\s{2,}|\t/);
  return memberOf(line, { name, role, status: '', notes: notes.join(' ') });
}

function memberOf(
  line: Line,
  cells: { name: string; role: string; status: string; notes: string; folder?: string },
): Member | undefined {
  const [name, role, status] = [plain(cells.name), plain(cells.role), plain(cells.status)];
  if (!slugify(name) || name.startsWith('{') || (/^squad$/i.test(name) && /^coordinator$/i.test(role)))
    return undefined;
  const human =
    line.text.includes('👤') || /^human\b/i.test(status) || sectionKind(line.sections) === 'humans';
  const copilot = /^@copilot$/i.test(name) || line.text.includes('🤖 Coding Agent');
  return {
    id: cells.folder ?? slugify(name),
    name,
    role,
    kind: copilot ? 'copilot' : human ? 'human' : 'agent',
    status,
    active:
      !/\b(?:retired|inactive|alumni|archived|removed|disabled)\b/i.test(status) &&
      !cells.name.includes('~~'),
    notes: plain(cells.notes),
    line: line.index,
  };
}

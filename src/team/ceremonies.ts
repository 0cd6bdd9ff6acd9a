import type { Snapshot } from '../backends/snapshot.ts';
import { MissingError } from '../errors.ts';
import { slugify } from '../text.ts';
import { withPlainSpaces } from '../memory/entry-text.ts';
import { editLines, insertAfter } from './markdown/edit.ts';
import { fieldOf, labelOf, oneLine, plain, proseLines, withoutBullet, type Line } from './markdown/lines.ts';
import { readOptionalDocument } from './markdown/read.ts';
import { cellsOf, formatRow, formatTable, withCell } from './markdown/tables.ts';

export const CEREMONIES_KEY = 'ceremonies.md';

export interface Ceremony {
  name: string;
  trigger: 'auto' | 'manual';
  when: 'before' | 'after';
  condition: string;
  facilitator: string;
  /** `all`, `all-relevant`, `all-involved`, or names and roles. */
  participants: string;
  timeBudget: string;
  enabled: boolean;
  agenda: string[];
}

const COMMON = { trigger: 'auto', facilitator: 'lead', timeBudget: 'focused', enabled: true } as const;

const BUILT_IN: Ceremony[] = [
  {
    ...COMMON,
    name: 'Design Review',
    when: 'before',
    condition: 'work for several agents',
    participants: 'all-relevant',
    agenda: [
      'State the goal and what is out of scope',
      'Fix the interfaces between the parts',
      'Name the risks',
      'Give each part an owner',
    ],
  },
  {
    ...COMMON,
    name: 'Retrospective',
    when: 'after',
    condition: 'a rejection, or a failed build or test',
    participants: 'all-involved',
    agenda: ['Establish the facts', 'Find the root cause', 'Record what changes as a decision'],
  },
];

export function defaultCeremonies(): string {
  return `# Ceremonies\n\n${BUILT_IN.map((ceremony) => formatCeremony(ceremony)).join('\n\n')}\n`;
}

/** A team without the file has the two built-in ceremonies. */
export async function readCeremonies(snapshot: Snapshot): Promise<Ceremony[]> {
  const text = await readOptionalDocument(snapshot, CEREMONIES_KEY);
  return text === undefined ? BUILT_IN : parseCeremonies(text);
}

export function parseCeremonies(text: string): Ceremony[] {
  return sectionsOf(text).map(({ name, fields, lines }) => {
    const value = (label: string): string => plain(fields.get(label)?.value ?? '');
    const start = lines.findIndex((line) => labelOf(line.text).startsWith('agenda'));
    const inline = start < 0 ? '' : plain(fieldOf(lines[start]!.text)?.value ?? '');
    const items = lines
      .slice(start < 0 ? lines.length : start + 1)
      .filter((line) => withoutBullet(line.text) !== line.text);
    const enabled = fields.get('enabled')?.value ?? '';
    return {
      name,
      trigger: /^auto/i.test(value('trigger')) ? 'auto' : 'manual',
      when: /^after/i.test(value('when')) ? 'after' : 'before',
      condition: value('condition'),
      facilitator: value('facilitator') || 'lead',
      participants: value('participants') || 'all-relevant',
      timeBudget: value('time budget'),
      enabled: !/[❌⛔🚫✗✘]/u.test(enabled) && !/^(?:no?|false|off|disabled|0)\b/.test(labelOf(enabled)),
      agenda: [
        ...(inline ? [inline] : []),
        ...items.map((line) => withPlainSpaces(withoutBullet(line.text))),
      ],
    };
  });
}

/** By its name in any spelling, or by a start that only it has, such as `retro`. */
export function requireCeremony(ceremonies: Ceremony[], name: string): Ceremony {
  const slug = slugify(name);
  const starting = ceremonies.filter((ceremony) => slug && slugify(ceremony.name).startsWith(slug));
  const found =
    starting.length === 1 ? starting[0] : starting.find((ceremony) => slugify(ceremony.name) === slug);
  if (found) return found;
  const names = ceremonies.map((ceremony) => ceremony.name).join(', ') || 'none';
  throw new MissingError(`No single ceremony is called "${name}". The team has: ${names}.`);
}

export function formatCeremony(ceremony: Ceremony, more: Record<string, string | undefined> = {}): string {
  const fields = Object.entries({
    Trigger: ceremony.trigger,
    When: ceremony.when,
    Condition: ceremony.condition,
    Facilitator: ceremony.facilitator,
    Participants: ceremony.participants,
    'Time budget': ceremony.timeBudget,
    ...more,
    Enabled: enabledCell(ceremony.enabled),
  }).flatMap(([label, value]) => (value ? [[`**${label}**`, value]] : []));
  const agenda = ceremony.agenda.map((item, at) => `\n${at + 1}. ${oneLine(item)}`).join('');
  return `## ${oneLine(ceremony.name)}\n\n${formatTable(['Field', 'Value'], fields)}${agenda && `\n\n**Agenda:**${agenda}`}`;
}

export function setEnabled(text: string, name: string, enabled: boolean): string {
  const { fields } = sectionsOf(text).find((section) => section.name === name)!;
  const [field, last, cell] = [fields.get('enabled'), [...fields.values()].at(-1)!, enabledCell(enabled)];
  const asLine = `- **Enabled:** ${cell}`;
  if (field)
    return editLines(text, [
      [field.line, (line) => (field.inTable ? withCell(line, 1, () => cell) : asLine)],
    ]);
  return insertAfter(text, last.line, last.inTable ? formatRow(['**Enabled**', cell]) : asLine);
}

/** Edits the cells and fields that name members. */
export function editCeremonyMembers(text: string, edit: (value: string) => string): string {
  const fields = sectionsOf(text).flatMap((section) =>
    ['facilitator', 'participants'].flatMap((label) => section.fields.get(label) ?? []),
  );
  return editLines(
    text,
    fields.map(({ line }) => [line, edit]),
  );
}

function enabledCell(enabled: boolean): string {
  return enabled ? '✅ yes' : '❌ no';
}

interface Section {
  name: string;
  lines: Line[];
  fields: Map<string, { value: string; line: number; inTable: boolean }>;
}

const FIELDS = /^(?:trigger|when|condition|facilitator|participants|time budget|enabled)$/;

/** Each heading that has a ceremony's fields below it. */
function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  for (const line of proseLines(text)) {
    if (line.heading && labelOf(line.heading.title) !== 'agenda')
      sections.push({ name: plain(line.heading.title), lines: [], fields: new Map() });
    else sections.at(-1)?.lines.push(line);
  }
  for (const { lines, fields } of sections) {
    for (const { text: line, index } of lines) {
      // Each row names its own field, so the table needs no header.
      const [name = '', value] = cellsOf(line);
      const inTable = value !== undefined && FIELDS.test(labelOf(name));
      const field = inTable ? { label: labelOf(name), value } : fieldOf(line);
      if (field && FIELDS.test(field.label) && !fields.has(field.label))
        fields.set(field.label, { value: field.value, line: index, inTable });
    }
  }
  return sections.filter(({ fields }) => fields.size > 0);
}

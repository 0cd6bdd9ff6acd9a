import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defaultCeremonies, parseCeremonies, setEnabled } from '../../src/team/ceremonies.ts';
import { parseCharter } from '../../src/team/charter.ts';
import { addRosterRow, removeRosterRow } from '../../src/team/roster-edits.ts';
import { parseRoster } from '../../src/team/roster.ts';
import { removeFromRouting, renameInRouting, setRoutingRule } from '../../src/team/routing-edits.ts';
import { parseRouting } from '../../src/team/routing.ts';
import { ROSTER, ROUTING } from './support.js';

const members = (text) => parseRoster(text).map(({ id, role, kind }) => `${id}/${role}/${kind}`);
const rules = (text) =>
  parseRouting(text).rules.map(({ kind, subject, owners }) => `${kind}:${subject}>${owners}`);
const table = (...rows) => `| Name | Role | Charter | Status |\n|---|---|---|---|\n${rows.join('\n')}\n`;

const LINE_ROSTER = `## Team

🔧  Wren — Backend Dev  Queues, SQL
These are the people — and agents — that we work with.

## Human Team Members

- **Ada Quill** — Designer
`;

describe('the roster', () => {
  test.each(['Members', 'Team Roster', 'Roster', 'Team', 'Built-in Support Agents', '👥 MEMBERS ##'])(
    'under "%s"',
    (heading) => {
      const text = `# T\n\n## Coordinator\n\n${table('| Boss | Coordinator | | |')}\n## ${heading}\n\n${table('| **Wren** | 🏗️ Lead | [Charter](agents/w1/charter.md) | 🟢 Active |')}`;
      expect(members(text)).toEqual(['w1/Lead/agent']);
    },
  );

  test('in lines, with people and @copilot', () => {
    const text = `${LINE_ROSTER}\n## Coding Agent\n\n${table('| @copilot | Coding Agent | — | 🤖 Coding Agent |')}\n### Capabilities\n\n- Bugs — small ones\n`;
    expect(members(text)).toEqual([
      'wren/Backend Dev/agent',
      'ada-quill/Designer/human',
      'copilot/Coding Agent/copilot',
    ]);
  });

  test('leaves out examples, comments, placeholders and alumni', () => {
    const other = table('| Old | Dev | | |');
    const text = `## Members\n\n${table('| {Name} | {Role} | | |')}\n\`\`\`\n${other}\`\`\`\n<!--\n${other}-->\n### Alumni\n\n${other}`;
    expect(members(text)).toEqual([]);
  });

  test.each([ROSTER, LINE_ROSTER, `\uFEFF${ROSTER.replaceAll('\n', '\r\n')}`])(
    'a row comes and goes, and nothing else changes',
    (text) => {
      const added = addRosterRow(text, { name: 'Lark', role: 'Docs | guides', status: '✅ Active' }).text;
      expect(members(added)).toContain('lark/Docs | guides/agent');
      expect(added.includes('\r\n') && /[^\r]\n/.test(added)).toBe(false);
      expect(removeRosterRow(added, { name: 'lark' })).toBe(text);
    },
  );
});

describe('routing rules', () => {
  test.each([
    [
      '| Work Type | Agent | Examples |\n|-|-|-|\n| CI/CD | Wren (api), Moss 🧪 | x |',
      ['work:CI/CD>Wren,Moss'],
    ],
    ['Domain | Agent\n--- | ---\nBilling | Wren + Moss', ['work:Billing>Wren,Moss']],
    ['| Module | Primary | Secondary |\n|-|-|-|\n| `src/a/` | Wren | Moss |', ['path:src/a/>Wren']],
    ['| Pattern | Owner |\n|-|-|\n| **/*.css | Reed |', ['path:**/*.css>Reed']],
    ['| Label | Action | Who |\n|-|-|-|\n| `bug` | Fix | @copilot 🤖 |', ['label:bug>@copilot']],
    ['| Work Type | Route To |\n|-|-|\n| {domain} | {Name} |\n| Tests | — |', ['work:Tests>']],
    [
      '**Billing work** → Ada (human)\n1. **Quick facts → answer directly.** Always.',
      ['work:Billing work>Ada'],
    ],
    ['## Rules\n- `api-*` -> @wren, @moss — all endpoints', ['path:api-*>wren,moss']],
  ])('%j', (text, expected) => expect(rules(text)).toEqual(expected));

  test('are written in the dialect of the file', () => {
    expect(setRoutingRule('**A** → Wren\r\n', { subject: 'B', owners: ['Moss'] })).toBe(
      '**A** → Wren\r\n- **B** → Moss\r\n',
    );
    expect(setRoutingRule(ROUTING, { subject: 'testing', owners: ['Fern'] })).toBe(
      ROUTING.replace('| Moss |', '| Fern |'),
    );
  });

  test('lose or rename one owner, and keep the others', () => {
    const moss = { name: 'Moss', id: 'moss' };
    const text = '**Moss work** → Moss (a, b) + Moss Two\n**B** → @moss — moss\n';
    expect(removeFromRouting(text, moss, 'Wren')).toBe('**Moss work** → Moss Two\n**B** → Wren — moss\n');
    expect(renameInRouting(text, moss, 'Lark')).toBe(
      '**Moss work** → Lark (a, b) + Moss Two\n**B** → @Lark — moss\n',
    );
  });
});

test.each([
  ['## Model\n\nPreferred: auto', undefined],
  ['## Model\n- **Preferred:** `big-1` (for code)', 'big-1'],
  ['## Voice\n- **Preferred:** terse', undefined],
])('the model in the charter %j', (text, model) => expect(parseCharter(text).model).toBe(model));

test('a ceremony is switched in place, with or without an Enabled field', () => {
  const off = setEnabled(defaultCeremonies(), 'Retrospective', false);
  expect(parseCeremonies(off).map(({ enabled }) => enabled)).toEqual([true, false]);
  expect(setEnabled(off, 'Retrospective', true)).toBe(defaultCeremonies());
  const bare = setEnabled('## Demo\n- **Trigger:** auto\n\n### Agenda\n- Show it\n', 'Demo', false);
  expect(parseCeremonies(bare)).toMatchObject([{ trigger: 'auto', enabled: false, agenda: ['Show it'] }]);
});

test('any text can be read, and takes a member and a rule', async () => {
  const piece = fc.constantFrom(
    ...`${ROSTER}${ROUTING}${LINE_ROSTER}${defaultCeremonies()}`.split(/(?<=[\n|])/),
    '```\n',
    '<!--',
    '-->',
    '→',
    '\r\n',
    '**',
    '---\n',
  );
  await fc.assert(
    fc.property(fc.array(fc.oneof(piece, piece, fc.string()), { maxLength: 40 }), (pieces) => {
      const text = pieces.join('');
      parseCharter(text);
      parseCeremonies(text);
      expect(members(addRosterRow(text, { name: 'Lark', role: 'Docs', status: '✅ Active' }).text)).toContain(
        'lark/Docs/agent',
      );
      expect(rules(setRoutingRule(text, { subject: 'Billing', owners: ['Lark'] }))).toContain(
        'work:Billing>Lark',
      );
    }),
    { seed: 6, numRuns: 1000 },
  );
});

import assert from 'node:assert/strict';
import { findHost } from '../../src/clients/hosts.ts';
import { jsonFormat } from '../../src/clients/mcp-json.ts';
import { tomlFormat } from '../../src/clients/mcp-toml.ts';
import { joinEntries, storedEntries } from '../../src/memory/entry-bytes.ts';
import { asBody } from '../../src/memory/entry-text.ts';
import { documentsOf } from '../../src/memory/search/documents.ts';
import { splitEntries } from '../../src/merge/entries.ts';
import { mergeContent } from '../../src/merge/merge-content.ts';
import { NewEntries } from '../../src/merge/new-entries.ts';
import { parseCeremonies, setEnabled } from '../../src/team/ceremonies.ts';
import { parseCharter } from '../../src/team/charter.ts';
import { addRosterRow, renameRosterRow } from '../../src/team/roster-edits.ts';
import { parseRoster } from '../../src/team/roster.ts';
import { removeFromRouting, setRoutingRule } from '../../src/team/routing-edits.ts';
import { parseRouting } from '../../src/team/routing.ts';

const WREN = { name: 'Wren', id: 'wren' };

const MEMORY = `---
title: "Notes"
---
# Decisions

## Learnings

- 2031-04-05: a café
  continued

### 2031-04-06: Use Postgres
**By:** Wren
**Status:** Superseded
**Supersedes:** 6f1c0e52 (Use files)

\`\`\`md
# Quoted
\`\`\`

# Decision: Dam it

## Status
Accepted
- last
`;

/** Each parser of ours, a file that it reads, where long runs go in that file, and what must hold for any text. */
export const PARSERS = {
  roster: {
    stretchAfter: ['Members\n\n|', '**Ada'],
    sample: `# Team

## Members

| Name | Role | Charter | Status |
| --- | --- | --- | --- |
| Wren | Lead | agents/wren/charter.md | ✅ Active |

## Humans

- **Ada Quill** — Designer  forms
`,
    check(text) {
      const added = addRosterRow(text, { name: 'Lark', role: 'Docs', status: '✅ Active' }).text;
      assertKeeps(text, added);
      assert(parseRoster(added).some(({ name }) => name === 'Lark'));
      renameRosterRow(text, WREN, { name: 'Moss', id: 'moss' });
    },
  },
  routing: {
    stretchAfter: ['| Wren', '**Billing'],
    sample: `# Routing

| Work Type | Route To | Examples |
| --- | --- | --- |
| \`src/**\` | Wren (api), Moss | forms |

- **Billing** → Wren — invoices

Default agent: Wren
`,
    check(text) {
      const added = setRoutingRule(text, { subject: 'Zebras', owners: ['Lark'] });
      assertKeeps(text, added);
      assert(parseRouting(added).rules.some(({ subject }) => subject === 'Zebras'));
      removeFromRouting(text, WREN, 'Lark');
    },
  },
  ceremonies: {
    stretchAfter: ['## Retro', '**When:**'],
    sample: `## Retro

| Field | Value |
| --- | --- |
| **Trigger** | auto |
| **Enabled** | ✅ yes |

- **When:** after

**Agenda:**
1. Facts
`,
    check(text) {
      const [first] = parseCeremonies(text);
      if (first) assert.equal(parseCeremonies(setEnabled(text, first.name, false))[0].enabled, false);
    },
  },
  charter: {
    stretchAfter: ['# Wren', '**Preferred:**'],
    sample: '# Wren — Lead\n\n> Leads.\n\n## What I Own\n\n- Scope\n\n## Model\n\n- **Preferred:** auto\n',
    check: parseCharter,
  },
  memory: {
    stretchAfter: ['### 2031-04-06', '**Status:**'],
    sample: MEMORY,
    check(text) {
      assert(splitEntries(text).reduce((all, entry) => all + entry.text, '') === text);
      documentsOf({ key: 'decisions.md', kind: 'decision' }, text);
      documentsOf({ key: 'skills/a/SKILL.md', kind: 'skill' }, text);
      asBody(text);
      const bytes = Buffer.from(text);
      const { bom, entries } = storedEntries('decisions.md', bytes);
      assert(joinEntries(bom, entries).equals(bytes) || !text.trim());
    },
  },
  markdownMerge: {
    stretchAfter: ['a café'],
    sample: MEMORY,
    check: (text) => checkMerge('a.md', MEMORY, text),
  },
  strays: {
    stretchAfter: ['a café'],
    sample: MEMORY,
    check(text) {
      const fresh = new NewEntries(Buffer.from(`${text}\n\n### 2031-05-01: Zebras\nzebra\n`));
      fresh.exclude(Buffer.from(MEMORY));
      const joined = fresh.addTo(Buffer.from(MEMORY)).toString();
      assertKeeps(MEMORY, joined);
      assert(joined.includes('\nzebra\n'));
    },
  },
  jsonMerge: {
    stretchAfter: ['"a": '],
    sample: '{\n  "a": [1, { "b": "c" }],\n  "d": { "e": null }\n}\n',
    check(text) {
      const [base, ours, theirs] = [this.sample, text, this.sample.replace('null', '"zebra"')].map(bytesOf);
      const { content, conflicts } = mergeContent('a.json', base, ours, theirs);
      assert([content, ...conflicts.map(({ displaced }) => displaced)].join().includes('zebra'));
    },
  },
  mcpJson: {
    stretchAfter: ['"args": ', '// mine'],
    sample: '{\n  // mine\n  "mcpServers": {\n    "a": { "command": "x", "args": ["y"] },\n  }\n}\n',
    check: (text) => checkServerEdit(jsonFormat, 'claude', text),
  },
  mcpToml: {
    stretchAfter: ['args = ', '[a]'],
    sample: `model = "x" # mine\nnote = """\n[a]\n"""\n\n[mcp_servers.a]\ncommand = 'y'\nargs = ["z"]\n`,
    check: (text) => checkServerEdit(tomlFormat, 'codex', text),
  },
};

function bytesOf(text) {
  return Buffer.from(text);
}

/** Every character of `before` is in `after`, in order. */
function assertKeeps(before, after) {
  let kept = 0;
  for (let at = 0; at < after.length; at++) if (after[at] === before[kept]) kept++;
  assert.equal(kept, before.length, 'text was lost');
}

/** Against another side's edits, and as a base that both sides changed. */
function checkMerge(key, sample, text) {
  const linesOf = (...texts) =>
    new Set(texts.flatMap((one) => one.split(/[\n\ufeff]/)).map((line) => line.trim()));
  for (const [base, ours, theirs] of [
    [sample, text, `${sample.replace('Accepted', 'Refused')}- zebra\n`],
    [text, `# Otters\n${text}\n- otter\n`, `${text.slice(text.length / 2)}\n- zebra\n`],
  ]) {
    const versions = [base, ours, theirs].map(bytesOf);
    const { content, conflicts } = mergeContent(key, ...versions);
    assert(content.equals(mergeContent(key, versions[0], versions[2], versions[1]).content));
    const [known, our, their] = versions.map((bytes) => linesOf(bytes.toString()));
    const kept = linesOf(content.toString(), ...conflicts.map(({ displaced }) => `${displaced}`));
    for (const line of [...our, ...their])
      assert(known.has(line) || kept.has(line) || !/[^-]/.test(line), `lost ${line.slice(0, 80)}`);
  }
}

function checkServerEdit(format, host, text) {
  const [file] = findHost(host).mcp;
  format.servers(text, file);
  const added = format.add(text, file);
  assert(format.servers(added.text, file).squad_state);
  assert(format.remove(added.text, file, added.found) === text, 'removal did not restore the file');
}

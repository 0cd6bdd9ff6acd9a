import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

/** A new seed for each run unless one is given, so that nothing can be tuned to one input. */
const SEED = Number(process.env.SQUAD_BENCH_SEED ?? Date.now() % 1e6);

let state = SEED;
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const letter = (letters) => letters[Math.floor(random() * letters.length)];
const newWord = () =>
  Array.from(
    { length: 1 + Math.floor(random() * 4) },
    () => letter('bcdfghklmnprstvz') + letter('aeiou'),
  ).join('');
const VOCABULARY = Array.from({ length: 20_000 }, newWord);

/** Word frequencies fall off as in real text. */
export function words(count) {
  return Array.from({ length: count }, () => VOCABULARY[Math.floor(VOCABULARY.length ** random()) - 1]).join(
    ' ',
  );
}

export function entry(by = 'Agent0') {
  const date = new Date(Date.UTC(2025, 0, 1) + random() * 5e10).toISOString().slice(0, 10);
  return `\n### ${date}: ${words(6)}\n**By:** ${by}\n**What:** ${words(30)}\n**Why:** ${words(40)}\n`;
}

function entries(bytes) {
  let text = '';
  while (text.length < bytes) text += entry();
  return text;
}

export const SIZES = {
  small: { agents: 4, keys: 20, bytes: 30_000, commits: 20, packBytes: 0 },
  real: { agents: 20, keys: 1000, bytes: 1_500_000, commits: 5000, packBytes: 50_000_000 },
  large: { agents: 200, keys: 10_000, bytes: 15_000_000, commits: 50_000, packBytes: 500_000_000 },
};

/** Writes `.squad/` into `root`, with memory spread over its files in the proportions of real teams. */
export function generateTeam(root, { agents, keys, bytes }) {
  const ids = Array.from({ length: agents }, (_, index) => `agent${index}`);
  const name = (id) => `A${id.slice(1)}`;
  const role = (id) => (id === 'agent0' ? 'Lead' : id === 'agent1' ? 'Tester' : 'Developer');
  const rows = (row) => ids.map((id) => `| ${row(id).join(' | ')} |\n`).join('');
  const files = {
    'config.json': '{\n  "version": 1\n}\n',
    'team.md': `# Team\n\n## Members\n\n| Name | Role | Charter | Status |\n|---|---|---|---|\n${rows((id) => [name(id), role(id), `.squad/agents/${id}/charter.md`, '✅ Active'])}`,
    'routing.md': `# Routing\n\n## Routing Table\n\n| Work Type | Route To | Examples |\n|---|---|---|\n${rows((id) => [words(2), name(id), words(5)])}`,
    'decisions.md': `# Decisions\n${entries(bytes * 0.07)}`,
    'decisions-archive.md': `# Archive\n${entries(bytes * 0.25)}`,
  };
  for (const id of ids) {
    files[`agents/${id}/charter.md`] =
      `# ${name(id)} — ${role(id)}\n\n## Identity\n\n- **Name:** ${name(id)}\n- **Role:** ${role(id)}\n\n${words(150)}\n`;
    files[`agents/${id}/history.md`] =
      `# Project Context\n\n## Learnings\n${entries((bytes * 0.13) / agents)}`;
    files[`agents/${id}/history-archive.md`] = entries((bytes * 0.2) / agents);
  }
  for (let index = Object.keys(files).length; index < keys; index++) {
    files[`${index % 2 ? 'log' : 'orchestration-log'}/2026-01-01T00-00-00Z-${index}.md`] = entries(
      (bytes * 0.2) / keys,
    );
  }
  for (const [key, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, '.squad', key)), { recursive: true });
    fs.writeFileSync(join(root, '.squad', key), content);
  }
}

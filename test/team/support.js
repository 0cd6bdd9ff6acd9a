import { openSquad } from '../../src/sdk/state.ts';
import { teamRepository } from '../support/teams.js';

const row = (name, role) =>
  `| ${name} | ${role} | .squad/agents/${name.toLowerCase()}/charter.md | ✅ Active |`;

export const ROSTER = `# Team

## Members

| Name | Role | Charter | Status |
|------|------|---------|--------|
${row('Wren', 'Lead')}
${row('Moss', 'Tester')}
${row('Fern', 'Backend Dev')}
${row('Reed', 'Frontend Dev')}
| Scribe | Session Logger | — | 📋 Silent |
| Ada Quill | Design reviewer | — | 👤 Human |
`;

export const ROUTING = `# Routing

## Routing Table

| Work Type | Route To | Examples |
|-----------|----------|----------|
| Architecture & review | Wren 🏗️ | scope, trade-offs |
| Testing | Moss | coverage, edge cases |
| API and database | Fern | endpoints, migrations |
| User interface | Reed | forms, buttons |
| Design review | Ada Quill (human) | — |

| Pattern | Owner | Reason |
|---------|-------|--------|
| \`*.test.ts\` | Tester | Test files |
| \`src/**\` | Fern | The rest |
| \`src/components/**/*.tsx\` | Frontend | Components |
`;

export function shop(backend = 'local', files = {}) {
  return teamRepository(backend, { '.squad/team.md': ROSTER, '.squad/routing.md': ROUTING, ...files });
}

export function open(box, warnings = []) {
  return openSquad({ cwd: box.dir, warn: (warning) => warnings.push(warning) });
}

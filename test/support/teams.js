import { Sandbox } from './sandbox.js';

export const GIT_BACKENDS = ['orphan', 'two-layer', 'git-notes'];
export const BACKENDS = ['local', ...GIT_BACKENDS];

export function decision(title, by = 'Wren', date = '2026-03-01') {
  return `\n### ${date}: ${title}\n**By:** ${by}\n**What:** ${title}\n**Why:** It was needed.\n`;
}

const charter = (name, role) =>
  `# ${name} — ${role}\n\n## Identity\n\n- **Name:** ${name}\n- **Role:** ${role}\n`;

export const TEAM_FILES = {
  '.squad/config.json': '{\n  "version": 1\n}\n',
  '.squad/team.md': `# Team

## Members

| Name | Role | Charter | Status |
|------|------|---------|--------|
| Wren | Lead | .squad/agents/wren/charter.md | ✅ Active |
| Moss | Tester | .squad/agents/moss/charter.md | ✅ Active |
`,
  '.squad/routing.md': `# Routing

## Routing Table

| Work Type | Route To | Examples |
|-----------|----------|----------|
| Architecture | Wren | design, review |
| Testing | Moss | tests, coverage |
`,
  '.squad/decisions.md': `# Decisions\n${decision('Use Postgres')}`,
  '.squad/agents/wren/charter.md': charter('Wren', 'Lead'),
  '.squad/agents/wren/history.md': '# Project Context\n\n## Learnings\n\n- The API is versioned.\n',
  '.squad/agents/moss/charter.md': charter('Moss', 'Tester'),
  'README.md': '# Shop\n',
};

/** A repository with a small committed team on `backend`. */
export function teamRepository(backend = 'local', files = {}) {
  const box = Sandbox.repository()
    .write({ ...TEAM_FILES, ...files })
    .commit('Add the team');
  if (backend !== 'local') box.squad('upgrade', '--state-backend', backend);
  return box;
}

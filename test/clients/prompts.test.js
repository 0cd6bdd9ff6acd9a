import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { optionsOf } from '../../src/cli/command.ts';
import { allCommands } from '../../src/cli/registry.ts';
import { TOOLS } from '../../src/mcp/all-tools.ts';
import { PACKAGE_DIR, Sandbox } from '../support/sandbox.js';
import { TEAM_FILES } from '../support/teams.js';

const TEMPLATES = join(PACKAGE_DIR, 'templates');
const PROMPTS = fs
  .readdirSync(TEMPLATES, { recursive: true })
  .filter((file) => file.endsWith('.md'))
  .map((file) => fs.readFileSync(join(TEMPLATES, file), 'utf8'))
  .join('\n');

test('each tool that a shipped prompt names exists', () => {
  const named = new Set(PROMPTS.match(/\bsquad_[a-z_]+/g));
  named.delete('squad_state');
  expect(named.size).toBeGreaterThan(10);
  expect([...named].filter((name) => !TOOLS.some((tool) => tool.name === name))).toEqual([]);
});

test('each command and flag that a shipped prompt names exists', async () => {
  const commands = await allCommands();
  const exists = (line) => {
    const [command] = commands
      .filter(({ name }) => `${line} `.startsWith(`${name} `))
      .sort((a, b) => b.name.length - a.name.length);
    const flags = Array.from(line.matchAll(/--([\w-]+)/g), ([, flag]) => flag);
    return command && flags.every((flag) => flag in optionsOf(command));
  };
  const named = Array.from(PROMPTS.matchAll(/`squad ([^`]+)`/g), ([, line]) => line);
  expect(named.length).toBeGreaterThan(20);
  expect(named.filter((line) => !exists(line))).toEqual([]);
});

test('the coordinator stays under 12,000 characters for a team of 200', () => {
  const rows = Array.from(
    { length: 200 },
    (_, n) => `| Person ${n} | ${'Designer '.repeat(30)} | — | 👤 Human |\n`,
  );
  const box = new Sandbox().write({
    ...TEAM_FILES,
    '.squad/team.md': TEAM_FILES['.squad/team.md'] + rows.join(''),
  });
  box.squad('client', 'add', 'kiro');
  for (const file of ['.github/agents/squad.agent.md', '.kiro/steering/squad.md']) {
    expect(box.read(file)).toMatch(/- and \d+ others\n<!-- SQUAD:TEAM-CAPABILITIES:END -->/);
    expect(box.read(file).length).toBeLessThan(12_000);
  }
});

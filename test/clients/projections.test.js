import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { PACKAGE_DIR, Sandbox } from '../support/sandbox.js';
import { TEAM_FILES } from '../support/teams.js';

const OTHERS = 'claude,kiro,opencode,cursor,codex,antigravity';
const team = (files) => Sandbox.repository().write({ ...TEAM_FILES, ...files });
const hire = (box, name, role) =>
  box.write({ '.squad/team.md': `${box.read('.squad/team.md')}| ${name} | ${role} | — | ✅ Active |\n` });
const frontMatter = (text) => parseYaml(text.split('---\n')[1]);

test('every host gets the coordinator, the members and the server, and a second run changes nothing', () => {
  const role = 'Lead: "ops" \\ #1 """';
  const box = hire(team({ '.vscode/settings.json': '{}' }), 'No', role);
  box.squad('client', 'add', 'ALL');

  for (const file of [
    '.github/agents/%.agent.md',
    '.claude/agents/%.md',
    '.opencode/agents/%.md',
    '.cursor/agents/%.md',
    '.agents/agents/%.md',
  ]) {
    expect(box.read(file.replace('%', 'squad'))).toContain('- Wren: Lead (sub-agent `wren`)');
    expect(frontMatter(box.read(file.replace('%', 'no'))).description).toContain(role);
  }
  expect(frontMatter(box.read('.claude/agents/no.md')).name).toBe('no');
  expect(parseToml(box.read('.codex/agents/no.toml')).developer_instructions).toContain(
    `You are No, the ${role} of`,
  );
  expect(JSON.parse(box.read('.kiro/agents/squad.json')).prompt).toContain('# Squad coordinator');
  for (const file of ['.mcp.json', '.kiro/settings/mcp.json', '.cursor/mcp.json', '.agents/mcp_config.json'])
    expect(JSON.parse(box.read(file)).mcpServers.squad_state).toEqual({
      command: 'squad',
      args: ['state-mcp'],
    });
  expect(JSON.parse(box.read('.vscode/mcp.json')).servers.squad_state.type).toBe('stdio');
  expect(JSON.parse(box.read('opencode.json')).mcp.squad_state.command).toEqual(['squad', 'state-mcp']);
  expect(parseToml(box.read('.codex/config.toml')).mcp_servers.squad_state.args).toEqual(['state-mcp']);
  expect(box.read('.gitignore')).toContain('\n.claude/worktrees/\n');
  expect(box.json('client', 'list').map(({ configured, problems }) => [configured, problems])).toEqual(
    Array.from({ length: 7 }, () => [true, []]),
  );
  expect(box.json('client', 'sync').files).toEqual([]);
});

test('a team that never chose hosts gets only what Copilot had before', () => {
  const paths = team()
    .json('client', 'sync')
    .files.map(({ path }) => path);
  expect(paths.filter((path) => !path.startsWith('.github/skills/'))).toEqual([
    '.github/agents/squad.agent.md',
    '.mcp.json',
  ]);
});

test('uninstallClients restores every shared file byte for byte', async () => {
  const box = team({
    'CLAUDE.md': Buffer.from('# Caf\xe9\r\n\r\nNo final newline', 'latin1'),
    'AGENTS.md': `\ufeff# Rules\n${'A long rule.\n'.repeat(3000)}`,
    'GEMINI.md': '',
    '.gitignore': 'dist\n\n',
    'opencode.jsonc': '{\n\t// Ours\n\t"model": "a/b",\n}\n',
    '.cursor/mcp.json': '{"mcpServers":{}}',
    '.kiro/settings/mcp.json': '{}\n',
    '.codex/config.toml': "# Mine\r\n[mcp_servers.db]\r\ncommand = 'db'  # local\r\n",
    '.claude/agents/mine.md': 'My own agent.\n',
  });
  box.squad('client', 'sync');
  const before = box.fingerprint();
  box.squad('client', 'add', OTHERS);
  expect(box.exists('opencode.json')).toBe(false);
  expect(box.read('AGENTS.md').indexOf('squad:end codex')).toBeLessThan(32_768);
  expect(box.read('CLAUDE.md') + box.read('.codex/config.toml')).not.toMatch(/[^\r]\n/);

  const { uninstallClients } = await import(pathToFileURL(`${PACKAGE_DIR}/dist/index.js`));
  await uninstallClients(OTHERS.split(','), {
    root: box.dir,
    mcp: { command: 'squad', args: ['state-mcp'] },
  });
  expect(box.fingerprint()).toEqual(before);
  expect(box.exists('.opencode')).toBe(false);
});

test('what two hosts share stays until both are gone', () => {
  const box = team();
  box.squad('client', 'add', 'copilot', 'claude', 'codex', 'cursor');
  box.squad('client', 'remove', 'copilot', 'codex');
  expect(['.mcp.json', '.agents/skills', '.github'].map((path) => box.exists(path))).toEqual([
    true,
    true,
    false,
  ]);
  box.squad('client', 'remove', 'all');
  expect(fs.readdirSync(box.dir).sort()).toEqual(['.git', '.squad', 'README.md']);
  expect(box.json('client', 'sync').clients).toEqual([]);
});

test.skipIf(process.platform === 'win32')('CLAUDE.md may be a link to AGENTS.md', () => {
  const box = team({ 'AGENTS.md': '# Rules' });
  fs.symlinkSync('AGENTS.md', box.path('CLAUDE.md'));
  box.squad('client', 'add', 'claude,codex');
  box.squad('client', 'remove', 'claude');
  expect(box.read('CLAUDE.md')).toContain('.codex/agents/squad.toml');
  box.squad('client', 'remove', 'codex');
  expect(box.read('CLAUDE.md')).toBe('# Rules');
});

test('sync follows the roster and keeps line endings; people get no sub-agent', () => {
  const box = team();
  box.squad('client', 'add', 'copilot,claude');
  const coordinator = '.claude/agents/squad.md';
  box.write({
    [coordinator]: box.read(coordinator).replaceAll('\n', '\r\n'),
    '.squad/team.md': box.read('.squad/team.md').replace(/\| Moss.*/, '| Ada | Designer | — | 👤 Human |'),
  });
  expect(hire(box, 'Squad', 'Writer').trySquad('client', 'sync').stderr).toBe('');
  expect(fs.readdirSync(box.path('.claude/agents')).sort()).toEqual([
    'squad-member.md',
    'squad.md',
    'wren.md',
  ]);
  expect(box.read(coordinator)).toContain('- Ada: Designer (a person)\r\n');
  expect(box.read('.github/agents/squad.agent.md')).toContain('- Ada: Designer (a person)\n');
});

describe("a user's text", () => {
  test('survives sync, and is saved before --force or removal', () => {
    const box = team();
    const file = '.claude/agents/squad.md';
    const edit = (path, text) => box.write({ [path]: box.read(path).replace('Squad', `Squad ${text}`) });
    box.squad('client', 'add', 'claude');
    edit(file, 'FIRST');
    edit('CLAUDE.md', 'BLOCK');
    expect(hire(box, 'Fern', 'Writer').trySquad('client', 'sync').stderr).toContain(`${file} has your edits`);
    expect(box.read(file) + box.read('CLAUDE.md')).toMatch(/FIRST[^]*BLOCK/);

    box.squad('client', 'sync', '--force');
    expect(box.read(file)).toContain('Fern');
    expect(box.read('CLAUDE.md.local-backup')).toContain('BLOCK');
    edit(file, 'SECOND');
    box.squad('client', 'remove', 'claude');
    expect(box.read(`${file}.local-backup`)).toContain('FIRST');
    expect(box.read(`${file}.local-backup-2`)).toContain('SECOND');
  });

  test('stays when it began as a copy of a generated file', () => {
    const box = team();
    box.squad('client', 'add', 'claude');
    box.write({ '.claude/agents/mine.md': box.read('.claude/agents/wren.md').replaceAll('wren', 'mine') });
    expect(box.json('client', 'sync').files).toEqual([]);
  });

  test("stays when it is an agent with a member's name", () => {
    const box = team({ '.claude/agents/wren.md': 'Mine.\n' });
    expect(box.trySquad('client', 'add', 'claude').stderr).toContain('wren.md is an agent of your own');
    box.squad('client', 'remove', 'claude');
    expect(box.read('.claude/agents/wren.md')).toBe('Mine.\n');
  });
});

test("upstream's entries and projections are taken over, and the user's keys stay", () => {
  const npx = { command: 'npx', args: ['-y', '@bradygaster/squad-cli@0.10.0', 'state-mcp'] };
  const kept = { env: { LOG: 'debug' }, tools: ['*'] };
  const wrapper = JSON.stringify({
    mcpServers: { squad_state: { command: 'mise', args: ['x', 'squad', 'state-mcp'] } },
  });
  const box = team({
    '.squad/config.json': '{"clients":["copilot","Claude","opencode","codex","cursor","zed"]}',
    '.mcp.json': JSON.stringify({ mcpServers: { squad_state: { ...npx, ...kept } } }, undefined, 2),
    '.copilot/mcp-config.json': JSON.stringify({
      mcpServers: { squad_state: { command: 'C:\\bin\\squad.exe', args: ['state-mcp'] } },
    }),
    '.cursor/mcp.json': wrapper,
    'opencode.json':
      '{"mcp":{"squad_state":{"type":"local","command":["/opt/squad/squad","state-mcp"],"enabled":true}}}',
    '.codex/config.toml':
      '[mcp_servers.squad_state]\ncommand = "node" # why\nargs = [\n  "-e",\n  "import(\'squad.mjs\')]",\n]\n\n[mcp_servers.squad_state.env]\nA = "1"\n',
    '.opencode/agent/squad.md': 'Old coordinator.\n',
    '.claude/agents/wren.md': 'Read .squad/agents/wren/charter.md.\n',
    'CLAUDE.md':
      '# Mine\n\n<!-- SQUAD:BEGIN (managed) -->\nOld block.\n<!-- SQUAD:END -->\n\nMore of mine.\n',
  });
  expect(box.squad('client', 'list')).toContain('starts another Squad');
  expect(box.trySquad('client', 'sync').stderr).toContain('"zed"');

  const ours = { command: 'squad', args: ['state-mcp'] };
  expect(JSON.parse(box.read('.mcp.json')).mcpServers.squad_state).toEqual({ ...ours, ...kept });
  expect(JSON.parse(box.read('.copilot/mcp-config.json')).mcpServers.squad_state).toEqual(ours);
  expect(JSON.parse(box.read('opencode.json')).mcp.squad_state).toEqual({
    type: 'local',
    command: ['squad', 'state-mcp'],
    enabled: true,
  });
  expect(parseToml(box.read('.codex/config.toml')).mcp_servers.squad_state).toMatchObject({
    ...ours,
    env: { A: '1' },
  });
  expect(box.read('.codex/config.toml')).toContain('command = "squad" # why\n');
  expect(box.read('.cursor/mcp.json')).toBe(wrapper);
  expect(box.exists('.opencode/agent/squad.md')).toBe(false);
  expect(box.read('.opencode/agent/squad.md.local-backup')).toBe('Old coordinator.\n');
  expect(box.read('.claude/agents/wren.md')).toContain('You are Wren');
  expect(box.read('CLAUDE.md')).toMatch(
    /^# Mine\n\n<!-- squad:begin claude[^]*squad:end claude -->\n\nMore of mine.\n$/,
  );
  expect(box.read('.squad/config.json')).toContain('zed');
  expect(box.json('client', 'sync').files).toEqual([]);
});

test.each([
  [
    'kiro',
    { '.github/agents/squad.agent.md': '<!-- version: 99.0.0 -->\n<!-- installed by squad-engine -->' },
    'newer than this one',
  ],
  ['vim', {}, 'There is no client "vim"'],
  ['cursor', { '.cursor/mcp.json': '{\n"mcpServers": {' }, '.cursor/mcp.json is not valid JSON'],
  ['codex', { '.codex/config.toml': 'mcp_servers = { a = { command = "a" } }' }, 'lists servers inline'],
  ['claude', { 'CLAUDE.md': Buffer.from('\ufeff# Hi', 'utf16le') }, 'CLAUDE.md is not UTF-8'],
  ['claude', { 'CLAUDE.md': '<!-- squad:begin claude x -->\nMine.\n' }, 'no "squad:end claude"'],
])('adding %s with bad input names the cause and changes nothing', (client, files, message) => {
  const box = team(files);
  const before = box.fingerprint();
  const result = box.trySquad('client', 'add', client);
  expect(result.stderr).toContain(message);
  expect(result.status).not.toBe(0);
  expect(box.fingerprint()).toMatchObject(before);
  expect(box.exists('.mcp.json')).toBe(false);
});

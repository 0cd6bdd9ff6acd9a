import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { COORDINATOR, managedCasting } from './support.js';

const HOOK =
  '#!/bin/sh\necho mine\n# --- squad-sync-hook ---\nif [ -z "$SQUAD_SYNC_ACTIVE" ]; then\n  true\nfi\n';
const ENTRY = {
  command: 'npx',
  args: ['-y', '@bradygaster/squad-cli@0.10.0', 'state-mcp'],
  env: { MINE: '1' },
};
const WREN = {
  persistent_name: 'Wren',
  universe: 'Birds',
  created_at: '2026-01-01T00:00:00Z',
  status: 'active',
};

/** As upstream leaves a team on one of its git backends. */
function upstreamTeam(stateBackend) {
  const box = teamRepository('local', {
    '.squad/config.json': JSON.stringify({ version: 1, stateBackend, economyMode: true }),
    '.squad/identity/now.md': 'Shipping\n',
    '.squad/casting/registry.json': '{"agents":{}}',
    '.squad/casting/history.json': '{}',
    '.mcp.json': JSON.stringify({ mcpServers: { squad_state: ENTRY, other: { command: 'x' } } }),
    '.gitignore':
      'dist/\n# Squad: state owned by squad-state branch (two-layer/orphan backend)\n.squad/decisions.md\n# /Squad: state owned by squad-state branch\n',
    [COORDINATOR]: '<!-- version: 0.10.0 -->\n',
  });
  const state = Sandbox.repository()
    .write({
      'decisions.md': decision('On the branch'),
      'casting/registry.json': JSON.stringify({ agents: { wren: WREN } }),
    })
    .commit();
  box.git('fetch', '-q', state.dir, 'main:squad-state');
  box.git(
    'notes',
    '--ref=squad',
    'add',
    '-m',
    JSON.stringify({ 'decisions/inbox/note.md': 'Only in the note\n' }),
  );
  fs.writeFileSync(box.path('.git/hooks/pre-push'), HOOK, { mode: 0o755 });
  return box;
}

test.each(['orphan', 'two-layer', 'git-notes'])(
  "upstream's %s backend is taken over with nothing dropped (M5)",
  (backend) => {
    const box = upstreamTeam(backend);
    const everything = () => [
      box.fingerprint(),
      box.git('for-each-ref', '--format=%(refname) %(tree)'),
      box.read('.git/hooks/pre-push'),
    ];
    const before = everything();
    expect(box.json('doctor', '--fix').fixed).toEqual([]);
    box.squad('upgrade');

    expect(box.git('show', 'squad-state:decisions.md')).toContain('On the branch');
    expect(box.git('show', 'squad-state:identity/now.md')).toBe('Shipping');
    expect(box.git('show', 'squad-state:decisions/inbox/note.md')).toBe('Only in the note');
    expect(box.git('for-each-ref', 'refs/notes/squad')).toBe('');
    expect(managedCasting(box).registry.agents.wren).toMatchObject(WREN);
    expect(box.read('.git/hooks/pre-push')).toContain('echo mine');
    expect(box.read('.git/hooks/pre-push')).not.toContain('squad-sync-hook');
    expect(box.read('.gitignore')).not.toContain('decisions.md');
    expect(JSON.parse(box.read('.squad/config.json')).economyMode).toBe(true);
    expect(JSON.parse(box.read('.mcp.json')).mcpServers).toEqual({
      squad_state: { ...ENTRY, command: 'squad', args: ['state-mcp'] },
      other: { command: 'x' },
    });

    const after = everything();
    expect(box.squad('upgrade')).toMatch(/^✅ Already up to date \S+\n$/);
    expect(everything()).toEqual(after);
    box.squad('undo');
    expect(everything()).toEqual(before);
  },
);

test.each([
  ['published', ['main', 'squad-state']],
  ['not published yet', ['main']],
])('a teammate follows a takeover whose branch is %s, and has nothing to commit', (_, pushed) => {
  const first = upstreamTeam('orphan');
  const remote = first.addRemote();
  first.git('push', '-q', 'origin', 'main', 'squad-state');
  const teammate = remote.clone();
  teammate.git('branch', 'squad-state', 'origin/squad-state');
  expect(first.squad('upgrade')).not.toContain('.git/hooks');
  // A sync that a hook starts would race the steps below.
  for (const clone of [first, teammate]) clone.squad('hooks', 'uninstall');
  first.squad('cast', 'rename', 'Wren', 'Kite');
  first.commit().git('push', '-q', '--no-verify', 'origin', ...pushed);

  teammate.write({ '.squad/identity/now.md': 'Shipping\n\nAnd testing\n' });
  expect(teammate.run('git', ['pull']).status).not.toBe(0);
  expect(teammate.squad('doctor', '--fix', '--strict')).toContain('git pull');
  teammate.git('pull', '-q');
  expect(teammate.squad('doctor')).toContain('Memory is where upstream Squad left it');
  expect(teammate.squad('upgrade')).not.toMatch(/Already up to date|commit them/);
  teammate.squad('sync');
  expect(teammate.git('status', '--porcelain')).toBe('');
  expect(teammate.squad('state', 'read', 'identity/now.md')).toContain('And testing');
  expect(teammate.squad('doctor')).not.toContain('upstream');
});

test.skipIf(process.platform !== 'linux')('external state comes back into the repository (M5)', () => {
  const config = JSON.stringify({ version: 1, stateLocation: 'external', projectKey: 'shop', teamRoot: '.' });
  const box = Sandbox.repository()
    .write({ '.squad/config.json': config, '.gitignore': 'dist/\n.squad/config.json\n' })
    .commit();
  const files = Object.entries(TEAM_FILES).filter(
    ([file]) => file.endsWith('.md') && file.startsWith('.squad/'),
  );
  const profile = new Sandbox().write(
    Object.fromEntries(files.map(([file, text]) => [file.replace('.squad', 'squad/projects/shop'), text])),
  );
  expect(box.squad('doctor')).not.toContain('squad init');
  box.squad('upgrade', { env: { XDG_CONFIG_HOME: profile.dir } });
  for (const [file, text] of files) expect(box.read(file)).toBe(text);
  expect(box.read(COORDINATOR)).toContain('Wren');
  expect(box.git('status', '--porcelain', '-uall')).toContain('.squad/config.json');
  expect(box.squad('doctor', '--strict')).toContain('healthy');
});

import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { teamRepository } from '../support/teams.js';
import { ROSTER, shop } from './support.js';

const registry = (box) => JSON.parse(box.read('.squad/casting/registry.json')).agents;

test('hiring writes the charter, row, rule, record and host files, and undo takes them back', () => {
  const box = Sandbox.repository().write({ 'main.go': '', 'go.mod': '' });
  box.squad('init', '--yes', '--client', 'claude,copilot');
  const before = box.fingerprint();
  box.squad('cast', '--name', 'Zoë', '--role', 'Security', '--dry-run');
  expect(box.fingerprint()).toEqual(before);
  box.squad('hire', '--name', 'Lark', '--role', 'Security');
  expect(box.read('.squad/agents/lark/charter.md')).toContain('go test ./...');
  expect(registry(box).lark).toMatchObject({ role: 'Security', status: 'active' });
  expect(box.json('route', 'rotate the secrets').agents).toEqual(['Lark']);
  expect(box.read('.github/agents/squad.agent.md')).toContain('Lark: Security');
  expect(box.exists('.claude/agents/lark.md')).toBe(true);
  box.squad('undo');
  expect(box.fingerprint()).toEqual(before);
});

test('a person gets a row and no files', () => {
  const box = teamRepository();
  expect(box.json('cast', '--human', '--name', 'Ada Quill', '--role', 'Legal')).toMatchObject({
    kind: 'human',
  });
  expect(box.git('status', '--porcelain').split(/\s+/)).toEqual([
    'M',
    '.squad/routing.md',
    'M',
    '.squad/team.md',
  ]);
});

test('names come from the policy, within its capacity', () => {
  const policy = { allowlist_universes: ['Birds', 'Trees'], universe_capacity: { Birds: 1 } };
  const box = teamRepository('local', { '.squad/casting/policy.json': JSON.stringify(policy) });
  expect([1, 2].map(() => box.json('cast', '--role', 'Backend').name)).toEqual(['Finch', 'Alder']);
  const plain = teamRepository();
  expect([1, 2].map(() => plain.json('cast', '--role', 'DevOps').name)).toEqual(['DevOps', 'DevOps 2']);
});

test.each([
  ['../x', 'cannot be a name'],
  ['nul', 'device name'],
  ['Team', 'uses that word'],
  ['WREN', 'on the team already'],
])('the name %s is refused', (name, cause) => {
  const box = teamRepository();
  expect(box.trySquad('cast', '--name', name, '--role', 'Dev')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(box.git('status', '--porcelain')).toBe('');
});

test('a roster that is not UTF-8 is left as it is', () => {
  const box = teamRepository('local', { '.squad/team.md': Buffer.from('## Members\ncaf\xe9\n', 'latin1') });
  expect(box.trySquad('cast', '--role', 'Dev').stderr).toContain('not UTF-8');
  expect(box.git('status', '--porcelain')).toBe('');
});

test.each(['local', 'orphan'])('on %s, memory follows a rename and a retirement', (backend) => {
  const box = shop(backend, {
    '.squad/agents/moss/history.md': '## Learnings\n\n- Seeds matter.\n',
    '.squad/config.json': '{"version":1,"agentModelOverrides":{"moss":"small"}}',
  });
  const history = (folder) => box.trySquad('state', 'read', `agents/${folder}/history.md`).stdout;
  box.squad('lockout', 'reject', '1', '--author', 'Moss', '--by', 'Wren');
  box.squad('cast', 'rename', 'moss', 'Lark');
  expect(box.read('.squad/team.md')).toBe(ROSTER.replace('Moss', 'Lark').replace('moss', 'lark'));
  expect(box.read('.squad/agents/lark/charter.md')).toContain('**Name:** Lark');
  expect(box.json('route', 'testing')).toMatchObject({ agents: ['Lark'], model: 'small' });
  expect(box.json('lockout', 'status')[0].lockedOut).toEqual(['Lark']);
  expect(history('lark')).toContain('Seeds matter');
  expect(history('moss').includes('Seeds matter')).toBe(backend !== 'local');

  box.squad('cast', 'retire', 'Lark');
  expect(box.exists('.squad/agents/_alumni/lark/charter.md')).toBe(true);
  expect(box.exists('.squad/agents/lark')).toBe(false);
  expect(history('_alumni/lark')).toContain('Seeds matter');
  expect(history('lark').includes('Seeds matter')).toBe(backend !== 'local');
  expect(box.json('route', 'testing').agents).toEqual(['Wren']);

  box.squad('cast', '--name', 'Lark', '--role', 'Tester');
  expect(history('lark').match(/Seeds matter/g)).toHaveLength(1);
});

test("@copilot comes and goes, and the user's own instructions stay", () => {
  const box = teamRepository('local', { '.github/copilot-instructions.md': 'Use tabs.\r\n' });
  expect(box.json('copilot')).toEqual({ member: true, autoAssign: false });
  box.squad('copilot', '--auto-assign');
  expect(box.json('copilot').autoAssign).toBe(true);
  expect(box.json('cast').filter(({ kind }) => kind === 'copilot')).toHaveLength(1);
  expect(box.read('.github/copilot-instructions.md')).toMatch(/^Use tabs.\r\n[^]*decisions\/inbox/);
  box.squad('copilot', '--off');
  expect(box.git('status', '--porcelain')).toBe('');
});

test("the commands in @copilot's instructions read memory with git alone", () => {
  const box = teamRepository('orphan');
  box.squad('copilot');
  const clone = box.commit().clone('--single-branch');
  const script = /```sh\n([^`]+)```/.exec(clone.read('.github/copilot-instructions.md'))[1];
  expect(clone.run('sh', ['-ec', script]).stdout).toContain('Use Postgres');
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { Sandbox } from '../support/sandbox.js';
import { teamRepository } from '../support/teams.js';

const outside = new Sandbox();

test('--version prints the version, and no arguments without a terminal print help', () => {
  expect(outside.squad('--version')).toBe(`${manifest.version}\n`);
  expect(outside.squad()).toMatch(/Commands:[^]*state read/);
  expect(outside.squad('help', 'state', 'read')).toMatch(/Usage: squad state read[^]*Example:/);
});

test.each([
  ['stauts', 'Did you mean "status"?'],
  ['state raed x', 'Did you mean "state read"?'],
  ['upgrade --state-backnd orphan', 'Did you mean "--state-backend"?'],
  ['upgrade --state-backend', 'needs a value'],
  ['upgrade --state-backend --dry-run', 'needs a value'],
  ['status extra', 'does not take "extra"'],
  ['state read', 'needs <key>'],
  ['status --economy', '--economy is an upstream flag'],
  ['externalize', 'squad upgrade --state-backend orphan'],
])('squad %s is refused', (line, message) => {
  const { status, stderr } = outside.trySquad(...line.split(' '));
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test('values arrive as they were typed', () => {
  const box = teamRepository();
  box.squad('decide', '007', '--by', '1e3', '--why', '- a list item');
  expect(box.read('.squad/decisions.md')).toMatch(/: 007\n[^]*1e3[^]*- a list item/);
});

const UPSTREAM_FLAGS = {
  init: 'state-backend global mode sdk roles preset no-workflows mcp-frontmatter client clients',
  upgrade: 'state-backend migrate-directory dry-run force global self insider client clients',
  triage:
    'interval execute max-concurrent timeout copilot-flags agent-cmd log-file health board-project ' +
    'self-pull board monitor-teams monitor-email two-pass wave-dispatch retro decision-hygiene'.replace(
      /\S+/g,
      '$& no-$&',
    ),
  loop: 'init file interval timeout copilot-flags agent-cmd monitor-email monitor-teams self-pull',
  start: 'tunnel port command',
  copilot: 'off auto-assign',
  export: 'out repo branch',
  import: 'force repo branch',
  'upstream add': 'name ref',
  'notes promote': 'ref all dry-run',
  nap: 'deep dry-run',
};

test.each(Object.entries(UPSTREAM_FLAGS))(
  'every upstream flag of %s is offered or refused by name',
  (command, flags) => {
    const help = outside.squad(...command.split(' '), '--help');
    for (const flag of flags.split(' ').filter((name) => !new RegExp(`--${name}\\s`).test(help))) {
      expect(outside.trySquad(...command.split(' '), `--${flag}`).stderr).toContain(
        `--${flag} is an upstream flag`,
      );
    }
  },
);

test('every upstream command exists or is refused by name', () => {
  const names = `shell init upgrade link status doctor heartbeat triage watch loop start copilot plugin export import upstream nap
    aspire scrub-emails build cast hire config consult copilot-bridge cost delegate discover economy externalize extract init-remote
    internalize memory migrate notes personal preset rc remote-control rc-tunnel registry roles schedule skill state-mcp subsquads
    workstreams streams sync roster client lockout dashboard health`;
  for (const name of names.split(/\s+/)) {
    expect(outside.trySquad(name, '--help').output, name).toMatch(
      /^(Usage|Commands):|is an upstream command/,
    );
  }
});

test('docs/cli.md is what the commands generate', () => {
  expect(readFileSync(new URL('../../docs/cli.md', import.meta.url), 'utf8'), 'Run "npm run docs"').toBe(
    outside.squad('reference'),
  );
});

test.each([
  ['sta', 'start state state-mcp status'],
  ['state re', 'read restore'],
  ['upgrade --st', '--state-backend'],
])('bash completes "squad %s"', (typed, expected) => {
  const script = `eval "$(squad completions bash)"; COMP_WORDS=(squad ${typed}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _squad squad "\${COMP_WORDS[COMP_CWORD]}"; echo "\${COMPREPLY[@]}"`;
  expect(outside.run('bash', ['-c', script]).output.trim().split(' ').sort().join(' ')).toBe(expected);
});

test('an older Node is named, and nothing runs', () => {
  const box = new Sandbox().write({
    'older.cjs': "Object.defineProperty(process.versions, 'node', { value: '24.1.0' });",
  });
  const { status, stderr } = box.trySquad('init', { env: { NODE_OPTIONS: '--require ./older.cjs' } });
  expect([status, stderr]).toEqual([1, expect.stringContaining('Squad needs Node 26 or later')]);
  expect(box.exists('.squad')).toBe(false);
});

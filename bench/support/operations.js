// Every operation that ends by itself, through each face that offers it.
import { entry, words } from './generate-team.js';

const key = 'agents/agent1/history.md';
const fresh = () => words(3) + Math.random();

/**
 * `cli` gives the arguments, `mcp` names the tool and `sdk` the function; `input` is for both.
 * `undo` takes a CLI change back between runs, `before` prepares for them, and `only` limits the backends.
 */
export function operations({ other, market, exportFile }) {
  const read = (cli, sdk, mcp, input = {}) => ({ cli: () => cli.split(' '), sdk, mcp, input: () => input });
  const undone = (...cli) => ({ cli: () => cli, undo: true });
  const query = words(40).split(' ').slice(-3).join(' ');
  return {
    '--version': read('--version'),
    status: read('status', 'status'),
    'state read': read(`state read ${key}`, 'readState', 'squad_state_read', { key }),
    'state list': read('state list agents', 'listState', 'squad_state_list', { dir: 'agents' }),
    'state append': {
      cli: () => ['state', 'append', key],
      sdk: 'appendState',
      mcp: 'squad_state_append',
      input: () => ({ key, content: entry() }),
    },
    'state write': {
      cli: () => ['state', 'write', 'identity/wisdom.md'],
      sdk: 'writeState',
      mcp: 'squad_state_write',
      input: () => ({ key: 'identity/wisdom.md', content: entry() }),
    },
    'state delete': undone('state', 'delete', key),
    'state read --at': read(`state read ${key} --at 2037-01-01`, 'readStateAt', 'squad_state_read_at', {
      key,
      at: '2037-01-01',
    }),
    'state restore': undone('state', 'restore', key, '--at', '2037-01-01'),
    decide: {
      cli: () => ['decide', fresh(), '--by', 'Agent1', '--why', words(20)],
      mcp: 'squad_decide',
      input: () => ({ author: 'Agent1', summary: fresh(), body: words(20) }),
    },
    search: { cli: () => ['search', query], sdk: 'search', mcp: 'squad_search', input: () => ({ query }) },
    context: {
      cli: () => ['context', 'agent1', '--task', query],
      sdk: 'briefing',
      mcp: 'squad_context',
      input: () => ({ agent: 'agent1', task: query }),
    },
    'memory.write': {
      mcp: 'memory.write',
      sdk: 'writeMemory',
      input: () => ({ content: words(20), title: fresh(), class: 'LOCAL' }),
    },
    'memory.search': { mcp: 'memory.search', input: () => ({ query }) },
    'memory.audit': { mcp: 'memory.audit', input: () => ({}) },
    log: read('log', 'log', 'squad_log'),
    'log KEY': read(`log ${key}`, 'log', 'squad_log', { key }),
    diff: read('diff', 'diff', 'squad_diff'),
    nap: undone('nap'),
    'sync, idle': read('sync', 'sync'),
    conflicts: read('conflicts', 'listConflicts'),
    'notes add': { cli: () => ['notes', 'add', fresh(), '--agent', 'agent1'], only: 'two-layer' },
    'notes list': { ...read('notes list', 'listNotes', 'squad_notes_list'), only: 'two-layer' },
    'notes promote': { ...read('notes promote', 'promoteNotes', 'squad_notes_promote'), only: 'two-layer' },
    why: {
      ...read('why .squad/team.md', 'why', 'squad_why', { target: '.squad/team.md' }),
      only: 'two-layer',
    },
    cast: read('cast', 'listMembers', 'squad_roster'),
    'cast --name': undone('cast', '--name', 'Wren', '--role', 'Designer'),
    'cast rename': undone('cast', 'rename', 'Agent2', 'Wren'),
    'cast retire': undone('cast', 'retire', 'Agent2'),
    copilot: undone('copilot'),
    'roster add': undone('roster', 'add', 'all'),
    route: { cli: () => ['route', query], sdk: 'route', mcp: 'squad_route', input: () => ({ text: query }) },
    'routing add': undone('routing', 'add', 'Billing', '--to', 'Agent2'),
    'handoff list': read('handoff list', 'listHandoffs', 'squad_handoff', { action: 'list' }),
    'lockout reject': undone('lockout', 'reject', '42', '--author', 'Agent2', '--by', 'Agent0'),
    'lockout status': read('lockout status', 'lockoutStatus', 'squad_lockout', { action: 'status' }),
    'ceremony add': undone('ceremony', 'add', 'Threat Model'),
    'ceremony list': read('ceremony list', 'listCeremonies', 'squad_ceremony', { action: 'list' }),
    'client add': undone('client', 'add', 'claude'),
    'client list': read('client list', 'listClients'),
    'hooks install': read('hooks install', 'installHooks'),
    upgrade: read('upgrade', 'upgrade'),
    doctor: read('doctor', 'doctor'),
    'scrub-emails': read('scrub-emails', 'scrubEmails'),
    'undo --list': read('undo --list', 'listUndo'),
    cost: read('cost --all'),
    export: read(`export --out ${exportFile}`),
    'import --force': undone('import', exportFile, '--force'),
    'upstream add': undone('upstream', 'add', other, '--name', 'org'),
    'plugin marketplace add': undone('plugin', 'marketplace', 'add', market),
  };
}

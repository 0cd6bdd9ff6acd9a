// Every operation that ends by itself, through each face that offers it.
import { entry, words } from './generate-team.js';

const key = 'agents/agent1/history.md';
const fresh = () => words(3) + Math.random();

/**
 * `cli` gives the arguments, `mcp` names the tool and `sdk` the function; `input` is for both.
 * `undo` takes a CLI change back between runs, and `only` limits the backends. `given` prepares each run with
 * commands of its own, and its result goes to `cli` and `input`.
 */
export function operations({ other, market, exportFile, outFolder }) {
  const read = (cli, sdk, mcp, input = {}) => ({ cli: () => cli.split(' '), sdk, mcp, input: () => input });
  const undone = (...cli) => ({ cli: () => cli, undo: true });
  const after = (setup, cli) => ({ given: (squad) => squad(...setup), cli: () => cli.split(' ') });
  const review = (action, sdk, flags, input) => ({
    given: (squad) =>
      squad('lockout', 'reject', `${Date.now()}`, '--author', 'Agent2', '--by', 'Agent0').task,
    cli: (task) => ['lockout', action, task, ...flags.split(' ')],
    sdk,
    mcp: 'squad_lockout',
    input: (task) => ({ action, task, ...input }),
  });
  const decided = (squad) => squad('decide', fresh(), '--by', 'Agent1', '--why', words(20)).id;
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
    'state delete': {
      given: (squad) => squad('state', 'write', 'identity/gone.md'),
      cli: () => ['state', 'delete', 'identity/gone.md'],
      sdk: 'deleteState',
      mcp: 'squad_state_delete',
      input: () => ({ key: 'identity/gone.md' }),
    },
    'state read --at': read(`state read ${key} --at 2037-01-01`, 'readStateAt', 'squad_state_read_at', {
      key,
      at: '2037-01-01',
    }),
    'state restore': read(`state restore ${key} --at 2037-01-01`, 'restoreState', 'squad_state_restore', {
      key,
      at: '2037-01-01',
    }),
    decide: {
      cli: () => ['decide', fresh(), '--by', 'Agent1', '--why', words(20)],
      sdk: 'decide',
      mcp: 'squad_decide',
      input: () => ({
        author: 'Agent1',
        summary: fresh(),
        body: words(20),
        by: 'Agent1',
        title: fresh(),
        why: words(20),
      }),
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
    'memory.promote': {
      given: decided,
      mcp: 'memory.promote',
      sdk: 'promoteMemory',
      input: (id) => ({ id, targetClass: 'POLICY' }),
    },
    'memory.delete': { given: decided, mcp: 'memory.delete', sdk: 'deleteMemory', input: (id) => ({ id }) },
    'memory.audit': { mcp: 'memory.audit', input: () => ({}) },
    log: read('log', 'log', 'squad_log'),
    'log KEY': read(`log ${key}`, 'log', 'squad_log', { key }),
    diff: read('diff', 'diff', 'squad_diff'),
    nap: undone('nap'),
    'sync, one entry': { given: (squad) => squad('state', 'append', key), ...read('sync', 'sync') },
    'sync, idle': read('sync', 'sync'),
    conflicts: read('conflicts', 'listConflicts'),
    'notes add': {
      cli: () => ['notes', 'add', fresh(), '--agent', 'agent1'],
      sdk: 'addNote',
      mcp: 'squad_notes_add',
      input: () => ({ agent: 'agent1', content: fresh() }),
      only: 'two-layer',
    },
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
    'routing list': read('routing list', 'listRoutingRules'),
    'handoff add': {
      cli: () => ['handoff', 'add', fresh()],
      sdk: 'handOff',
      mcp: 'squad_handoff',
      input: () => ({ title: fresh() }),
    },
    'handoff clear': {
      given: (squad) => squad('handoff', 'add', fresh()).id,
      cli: (id) => ['handoff', 'clear', id],
      sdk: 'clearHandoff',
      mcp: 'squad_handoff',
      input: (id) => ({ action: 'clear', id }),
    },
    'handoff list': read('handoff list', 'listHandoffs', 'squad_handoff', { action: 'list' }),
    'lockout reject': undone('lockout', 'reject', '42', '--author', 'Agent2', '--by', 'Agent0'),
    'lockout approve': review('approve', 'approveWork', '--by Agent0', { by: 'Agent0' }),
    'lockout override': review('override', 'overrideLockout', '--author Agent2', {}),
    'lockout assign': review('assign', 'assignRevision', '--to Agent3', {
      author: 'Agent3',
      member: 'Agent3',
    }),
    'lockout submit': review('submit', 'submitRevision', '--author Agent3', {
      author: 'Agent3',
      member: 'Agent3',
    }),
    'lockout status': read('lockout status', 'lockoutStatus', 'squad_lockout', { action: 'status' }),
    'ceremony add': undone('ceremony', 'add', 'Threat Model'),
    'ceremony list': read('ceremony list', 'listCeremonies', 'squad_ceremony', { action: 'list' }),
    'ceremony disable': undone('ceremony', 'disable', 'Design Review'),
    'ceremony run': read('ceremony run retro', 'runCeremony', 'squad_ceremony', { name: 'retro' }),
    'client add': undone('client', 'add', 'claude'),
    'client remove': after(['client', 'add', 'claude'], 'client remove claude'),
    'client sync': read('client sync', 'syncClients'),
    'client list': read('client list', 'listClients'),
    'hooks uninstall': undone('hooks', 'uninstall'),
    'hooks install': read('hooks install', 'installHooks'),
    init: undone('init', '--yes'),
    'init --sdk': undone('init', '--sdk', '--yes'),
    upgrade: read('upgrade', 'upgrade'),
    doctor: read('doctor', 'doctor'),
    'scrub-emails': read('scrub-emails', 'scrubEmails'),
    undo: after(['state', 'append', key], 'undo'),
    'undo --list': read('undo --list', 'listUndo'),
    cost: read('cost --all', 'cost', undefined, { all: true }),
    'loop --init': undone('loop', '--init'),
    'mcp list': read('mcp list'),
    export: read(`export --out ${exportFile}`, 'exportTeam', undefined, { out: exportFile }),
    'import --force': undone('import', exportFile, '--force'),
    'upstream add': undone('upstream', 'add', other, '--name', 'org'),
    'upstream show': {
      ...after(['upstream', 'add', other, '--name', 'org'], 'upstream show org'),
      undo: true,
    },
    'upstream sync': { ...after(['upstream', 'add', other, '--name', 'org'], 'upstream sync'), undo: true },
    'upstream remove': after(['upstream', 'add', other, '--name', 'org'], 'upstream remove org'),
    'plugin marketplace add': undone('plugin', 'marketplace', 'add', market),
    'plugin search': { ...after(['plugin', 'marketplace', 'add', market], 'plugin search kit'), undo: true },
    'plugin install': undone('plugin', 'install', `${market}/kit`),
    'plugin remove': after(['plugin', 'install', `${market}/kit`], 'plugin remove kit'),
    'plugin pack': { cli: () => ['plugin', 'pack', 'kit', '--decision', 'a', '--out', outFolder()] },
    // Last, because these cannot be taken back between runs.
    'cast, hiring': {
      sdk: 'hireMember',
      mcp: 'squad_cast',
      input: () => ({ name: `N${Date.now()}`, role: 'Designer' }),
    },
    'nap, idle': read('nap', 'nap', 'squad_nap'),
    build: after(['init', '--sdk', '--yes'], 'build --dry-run'),
  };
}

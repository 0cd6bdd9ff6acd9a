import { entry, words } from '../generate-team.js';
import { after, fresh, helper, KEY as key, only, QUERY as query, row, undone } from './row.js';

const [wisdom, gone] = ['identity/wisdom.md', 'identity/gone.md'];
const writing = (target) => () => ({ key: target, content: entry() });
const appended = (squad) => squad.appendState(writing(key)());
const decided = async (squad) => (await squad.decide({ title: fresh(), by: 'Agent1', why: words(20) })).id;
const conflicted = (squad) =>
  squad.writeState({ key: `conflicts/${Date.now()}.json`, content: JSON.stringify({ key, title: fresh() }) });
async function earlierRevision(squad) {
  await appended(squad);
  return `${(await squad.workspace.authority()).ref ?? 'HEAD'}~1`;
}
const inThePast = (action, sdk, mcp) =>
  after(
    earlierRevision,
    row(
      (at) => `state ${action} ${key} --at ${at}`,
      sdk,
      mcp,
      (at) => ({ key, at }),
    ),
  );
const notes = (operation) => only(['two-layer'], operation);

export const memory = {
  'state read': row(`state read ${key}`, 'readState', 'squad_state_read', { key }),
  'state list': row('state list agents', 'listState', 'squad_state_list', { dir: 'agents' }),
  'state append': row(`state append ${key}`, 'appendState', 'squad_state_append', writing(key)),
  'state write': row(`state write ${wisdom}`, 'writeState', 'squad_state_write', writing(wisdom)),
  'state edit': after(
    (squad) => squad.readState({ key }),
    row(`state edit ${key}`, 'editState', null, (base) => ({
      key,
      base,
      content: Buffer.from(`${base}${entry()}`),
    })),
  ),
  'state delete': after(
    (squad) => squad.writeState(writing(gone)()),
    row(`state delete ${gone}`, 'deleteState', 'squad_state_delete', { key: gone }),
  ),
  'state read --at': inThePast('read', 'readStateAt', 'squad_state_read_at'),
  'state restore': inThePast('restore', 'restoreState', 'squad_state_restore'),
  'state health': row(null, null, 'squad_state_health'),
  decide: row(
    () => ['decide', fresh(), '--by', 'Agent1', '--why', words(20)],
    'decide',
    'squad_decide',
    () => ({
      author: 'Agent1',
      summary: fresh(),
      body: words(20),
      by: 'Agent1',
      title: fresh(),
      why: words(20),
    }),
  ),
  search: row(['search', query], 'search', 'squad_search', { query }),
  context: row(['context', 'agent1', '--task', query], 'briefing', 'squad_context', {
    agent: 'agent1',
    task: query,
  }),
  'memory.classify': {
    ...row(null, 'classifyMemory', 'memory.classify', () => ({ content: entry() })),
    args: () => [entry()],
  },
  'memory.write': row(null, 'writeMemory', 'memory.write', () => ({
    content: words(20),
    title: fresh(),
    class: 'LOCAL',
  })),
  'memory.search': row(null, null, 'memory.search', { query }),
  'memory.promote': after(
    decided,
    row(null, 'promoteMemory', 'memory.promote', (id) => ({ id, targetClass: 'POLICY' })),
  ),
  'memory.delete': after(
    decided,
    row(null, 'deleteMemory', 'memory.delete', (id) => ({ id })),
  ),
  'memory.audit': row(null, null, 'memory.audit'),
  memoryEntries: helper('memoryEntries', async (squad) => [
    `${await squad.readState({ key: 'decisions.md' })}`,
  ]),
  listSkills: helper('listSkills', async ({ workspace }) => [workspace, await workspace.state.snapshot()]),
  log: row('log', 'log', 'squad_log'),
  'log KEY': row(`log ${key}`, 'log', 'squad_log', { key }),
  diff: row('diff', 'diff', 'squad_diff'),
  napIsDue: helper('napIsDue', async ({ workspace }) => [await workspace.state.snapshot()]),
  nap: undone('nap'),
  'sync, one entry': after(appended, row('sync', 'sync')),
  'sync, idle': row('sync', 'sync'),
  syncStatus: row(null, 'syncStatus'),
  conflicts: row('conflicts', 'listConflicts'),
  'conflicts resolve': after(conflicted, row(`conflicts resolve ${key}`, 'resolveConflict', null, { key })),
  'notes add': notes(
    row(
      () => ['notes', 'add', fresh(), '--agent', 'agent1'],
      'addNote',
      'squad_notes_add',
      () => ({ agent: 'agent1', content: fresh() }),
    ),
  ),
  'notes list': notes(row('notes list', 'listNotes', 'squad_notes_list')),
  'notes promote': notes(
    after(
      (squad) => squad.addNote({ agent: 'agent1', content: fresh(), promote: true }),
      row('notes promote', 'promoteNotes', 'squad_notes_promote'),
    ),
  ),
  why: notes(row('why code.txt', 'why', 'squad_why', { target: 'code.txt' })),
  undo: after(appended, row('undo', 'undo')),
  'undo --list': row('undo --list', 'listUndo'),
  'scrub-emails': after(
    (squad) => squad.appendState({ key, content: '\nAsk bench@example.com.\n' }),
    row('scrub-emails', 'scrubEmails'),
  ),
};

import { after, fresh, freshName, helper, QUERY, row, undone } from './row.js';

const textOf = (key) => async (squad) => [`${await squad.readState({ key })}`];
const rejection = { author: 'Agent2', by: 'Agent0' };
const review = (
  action,
  sdk,
  flags,
  input,
  given = (squad) => squad.rejectWork({ task: freshName(), ...rejection }),
) =>
  after(
    given,
    row(
      ({ task }) => `lockout ${action} ${task} ${flags}`,
      sdk,
      'squad_lockout',
      ({ task }) => ({ action, task, ...input }),
    ),
  );
const reviser = { author: 'Agent3', member: 'Agent3' };
const name = 'Design Review';
const switched = (action, enabled) =>
  after(
    (squad) => squad.enableCeremony({ name, enabled: !enabled }),
    row(['ceremony', action, name], 'enableCeremony', 'squad_ceremony', { action, name, enabled }),
  );
const hired = (squad) => squad.hireMember({ name: freshName(), role: 'Designer' });

export const team = {
  cast: row('cast', 'listMembers', 'squad_roster'),
  'cast --name': undone('cast --name Wren --role Designer', 'hireMember', { name: 'Wren', role: 'Designer' }),
  'cast rename': undone('cast rename Agent2 Wren', 'renameMember', { name: 'Agent2', to: 'Wren' }),
  'cast retire': undone('cast retire Agent2', 'retireMember', { name: 'Agent2' }),
  readCasting: helper('readCasting', async ({ workspace }) => [await workspace.state.snapshot()]),
  parseRoster: helper('parseRoster', textOf('team.md')),
  parseRouting: helper('parseRouting', textOf('routing.md')),
  copilot: undone('copilot', 'setCopilot', { member: true }),
  'roster add': undone('roster add all', 'addOptionalMember', { member: 'all' }),
  'roster remove': after(
    (squad) => squad.addOptionalMember({ member: 'all' }),
    undone('roster remove all', 'removeOptionalMember', { member: 'all' }),
  ),
  route: row(['route', QUERY], 'route', 'squad_route', { text: QUERY }),
  'routing add': undone('routing add Billing --to Agent2', 'addRoutingRule', {
    subject: 'Billing',
    owners: ['Agent2'],
  }),
  'routing list': row('routing list', 'listRoutingRules'),
  'handoff add': row(
    () => ['handoff', 'add', fresh()],
    'handOff',
    'squad_handoff',
    () => ({ title: fresh() }),
  ),
  'handoff clear': after(
    (squad) => squad.handOff({ title: fresh() }),
    row(
      ({ id }) => `handoff clear ${id}`,
      'clearHandoff',
      'squad_handoff',
      ({ id }) => ({ action: 'clear', id }),
    ),
  ),
  'handoff list': row('handoff list', 'listHandoffs', 'squad_handoff', { action: 'list' }),
  // Before the rows that add the same number of lockouts at every size.
  'lockout status': row('lockout status', 'lockoutStatus', 'squad_lockout', { action: 'status' }),
  'lockout reject': review('reject', 'rejectWork', '--author Agent2 --by Agent0', rejection, () => ({
    task: freshName(),
  })),
  'lockout approve': review('approve', 'approveWork', '--by Agent0', { by: 'Agent0' }),
  'lockout override': review('override', 'overrideLockout', '--author Agent2', {}),
  'lockout assign': review('assign', 'assignRevision', '--to Agent3', reviser),
  'lockout submit': review('submit', 'submitRevision', '--author Agent3', reviser),
  'ceremony list': row('ceremony list', 'listCeremonies', 'squad_ceremony', { action: 'list' }),
  'ceremony add': row(
    () => `ceremony add ${freshName()}`,
    'addCeremony',
    'squad_ceremony',
    () => ({ action: 'add', name: freshName() }),
  ),
  'ceremony disable': switched('disable', false),
  'ceremony enable': switched('enable', true),
  'ceremony skip': row(
    () => ['ceremony', 'skip', name, '--task', freshName()],
    'skipCeremony',
    'squad_ceremony',
    () => ({ action: 'skip', name, task: freshName() }),
  ),
  'ceremony run': row('ceremony run retro', 'runCeremony', 'squad_ceremony', { name: 'retro' }),
};

/** Over MCP these cannot be taken back between runs. */
export const lastingTeamChanges = {
  'cast, hiring': row(null, null, 'squad_cast', () => ({ name: freshName(), role: 'Designer' })),
  'cast, renaming': after(
    hired,
    row(null, null, 'squad_cast', (member) => ({ action: 'rename', name: member.name, to: freshName() })),
  ),
  'cast, retiring': after(
    hired,
    row(null, null, 'squad_cast', (member) => ({ action: 'retire', name: member.name })),
  ),
};

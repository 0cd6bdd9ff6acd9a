import * as fs from 'node:fs';
import { join } from 'node:path';
import { entry } from '../generate-team.js';
import { folder, git } from '../scratch.js';
import { after, helper, KEY, only, row, undone } from './row.js';

const ON_A_BRANCH = ['orphan', 'two-layer'];
const claude = { clients: ['claude'] };
const withClaude = (squad) => squad.addClients(claude);
const overfullHistory = (squad) =>
  squad.appendState({ key: KEY, content: Array.from({ length: 40 }, () => entry()).join('') });

/** A checkout of the state branch that is one write behind it. */
async function stateCheckout(squad) {
  const checkout = `${squad.workspace.root}-state`;
  if (!fs.existsSync(checkout)) git(squad.workspace.root, 'worktree', 'add', '-q', checkout, 'squad-state');
  await squad.appendState({ key: KEY, content: entry() });
  return checkout;
}

function stagedMemory({ workspace: { root } }) {
  fs.writeFileSync(join(root, '.squad', KEY), entry());
  git(root, 'add', '-f', join('.squad', KEY));
}

/** The files of a merge in which each side added a decision. */
async function divergedDecisions(squad) {
  const [dir, base] = [folder(), await squad.readState({ key: 'decisions.md' })];
  return ['', entry(), entry()].map((added, index) => {
    fs.writeFileSync(join(dir, `${index}.md`), `${base}${added}`);
    return join(dir, `${index}.md`);
  });
}

export const setup = {
  'client add': undone('client add claude', 'addClients', claude),
  'client remove': after(withClaude, undone('client remove claude', 'removeClients', claude)),
  'client sync': row('client sync', 'syncClients'),
  'client list': row('client list', 'listClients'),
  'hooks uninstall': undone('hooks uninstall', 'uninstallHooks'),
  'hooks install': row('hooks install', 'installHooks'),
  checkHooks: row(null, 'checkHooks'),
  findMemoryConflicts: row(null, 'findMemoryConflicts'),
  rescueMemory: only([...ON_A_BRANCH, 'git-notes'], after(stagedMemory, row(null, 'rescueMemory'))),
  'git-hook pre-commit': row('git-hook pre-commit'),
  'git-hook pre-push': only(['two-layer'], row('git-hook pre-push refs/notes/squad/agent1')),
  'git-hook sync': row('git-hook sync'),
  'git-hook merge': after(
    divergedDecisions,
    row((files) => ['git-hook', 'merge', ...files, '.squad/decisions.md']),
  ),
  proposeTeam: helper('proposeTeam', ({ workspace }) => [workspace.root]),
  init: undone('init --yes', 'init'),
  'init --sdk': undone('init --sdk --yes', 'init', { sdk: true }),
  upgrade: row('upgrade', 'upgrade'),
  doctor: row('doctor', 'doctor'),
  'mcp list': row('mcp list', 'listMcpServers'),
  'state-mcp, start and end': { ...row('state-mcp'), stdin: '' },
  completions: row('completions bash'),
  reference: row('reference'),
};

/** These leave the repository changed. */
export const lastingSetup = {
  'nap, idle': row('nap', 'nap', 'squad_nap'),
  'nap, one history': after(overfullHistory, row('nap', 'nap', 'squad_nap')),
  build: after((squad) => squad.init({ sdk: true }), row('build', 'buildTeam')),
  'hooks refresh': only(ON_A_BRANCH, { ...after(stateCheckout, row('hooks refresh')), cwd: (dir) => dir }),
};

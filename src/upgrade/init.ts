import * as z from 'zod/mini';
import { requireBackendName } from '../backends/backend-name.ts';
import { personalHome } from '../backends/locate-team.ts';
import { configuredHosts } from '../clients/configured-hosts.ts';
import { parseHosts } from '../clients/hosts.ts';
import { planClients } from '../clients/plan-clients.ts';
import { RefusedError, UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { planLink } from '../sharing/link.ts';
import { planSdkConfig } from '../team/build/plan-sdk-config.ts';
import { planTeam } from '../team/create-team.ts';
import { proposeTeam, type ProposedMember } from '../team/propose-team.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { VERSION } from '../version.ts';
import { readInstalled } from './install-record.ts';
import { currentBackend, planInstall } from './install.ts';
import { planBackendMove } from './move-backend.ts';

export interface Init {
  /** False on a rerun. */
  created: boolean;
  root: string;
  /** The members that this run added. */
  members: ProposedMember[];
  linkedTo: string | undefined;
  clients: string[];
  backend: string;
  /** The work tree's files that this run wrote. */
  files: string[];
  /** Set where upstream or an older release installed the team's files. They are left to `squad upgrade`. */
  upgradeFrom: string | undefined;
}

const input = z.object({
  description: z.optional(z.string()),
  /** In place of the proposal. Scribe is always hired. */
  members: z.optional(
    z.array(z.object({ name: z.string(), role: z.string(), reason: z.optional(z.string()) })),
  ),
  clients: z.optional(z.array(z.string())),
  workflows: z.optional(z.boolean()),
  stateBackend: z.optional(z.string()),
  /** Also write `squad.config.ts`, and generate the team from it. */
  sdk: z.optional(z.boolean()),
  /** Use the team at this path, and hire nobody. */
  link: z.optional(z.string()),
});
type Options = z.output<typeof input>;

/** Sets a team up in the workspace's folder. A rerun adds what is missing and rewrites nothing of the user's. */
export const init = defineOperation(input, async (workspace, options): Promise<Init> => {
  if (workspace.dir === personalHome())
    throw new RefusedError(
      `${workspace.dir} is kept for your personal team. Run this in a project, or add --global.`,
    );
  if (options.sdk && (options.link !== undefined || workspace.link.kind === 'linked'))
    throw new UsageError('A linked team is defined in its own repository, so --sdk does not apply here.');
  if (options.workflows && workspace.teamPath)
    throw new UsageError(
      'GitHub runs workflows only from the top of a repository. Leave out --workflows here.',
    );
  // Memory that upstream left in the work tree is for a backend move to take, so that undo can put it back.
  const keepStrays = workspace.config.stateGeneration === undefined;
  return change(workspace, { message: 'Set up the team', keepStrays }, (draft) => planInit(draft, options));
});

async function planInit(draft: Draft, options: Options): Promise<Init> {
  const { workspace } = draft;
  const { stateBackend, workflows } = options;
  const backend = stateBackend === undefined ? currentBackend(draft) : requireBackendName(stateBackend);
  const clients = parseHosts(options.clients ?? []).map(({ id }) => id);
  const { version, byUpstream, record } = readInstalled(draft);
  const created = !(await draft.state.exists('team.md'));
  const upgradeFrom = !created && (byUpstream || version !== VERSION) ? version : undefined;
  if (upgradeFrom && (workflows || backend !== currentBackend(draft))) {
    const flag = workflows ? '--workflows' : `--state-backend ${backend}`;
    throw new RefusedError(`This team needs an upgrade first. Run "squad upgrade ${flag}".`);
  }

  if (created && !draft.config().clients)
    draft.updateConfig({ clients: clients.length > 0 ? clients : ['copilot'] });
  if (options.link !== undefined) planLink(draft, options.link);
  const isLinked = options.link !== undefined || workspace.link.kind === 'linked';
  const members = isLinked ? [] : await planMembers(draft, options);
  if (options.sdk) await planSdkConfig(draft);
  if (!upgradeFrom) {
    await planInstall(draft, { clients, workflows });
    if (created || record || stateBackend !== undefined) await planBackendMove(draft, backend);
  } else if (clients.length > 0) await planClients(draft, { add: clients });

  const written = draft.files.changes().filter(({ path, after }) => after && !/(^|\/)\.git\//.test(path));
  return {
    created,
    root: workspace.root,
    members,
    linkedTo: isLinked ? String(draft.config().teamRoot) : undefined,
    clients: configuredHosts(draft.config(), (file) => draft.files.exists(file)).map(({ id }) => id),
    backend,
    files: written.map(({ path }) => path),
    upgradeFrom,
  };
}

async function planMembers(draft: Draft, options: Options): Promise<ProposedMember[]> {
  const proposal = await proposeTeam(draft.workspace.root, options.description);
  const wanted = options.members ?? proposal.members;
  const added = await planTeam(draft, wanted, proposal.findings);
  return added.map(({ name, role }) => ({
    name,
    role,
    reason: [...wanted, ...proposal.members].find((member) => member.role === role)?.reason ?? '',
  }));
}

import * as z from 'zod/mini';
import type { Workspace } from '../backends/workspace.ts';
import { defineOperation } from '../operation.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { HOSTS, parseHosts } from '../clients/hosts.ts';
import { configuredMcpServers, hostsOf } from '../clients/mcp-servers.ts';
import { planClientRemoval, planClients } from '../clients/plan-clients.ts';
import { readInstalled } from './install-record.ts';

export interface ClientStatus {
  id: string;
  title: string;
  configured: boolean;
  start: string;
  problems: string[];
}

export interface ClientChange {
  clients: string[];
  files: { path: string; action: 'created' | 'updated' | 'removed' }[];
}

const clients = z.array(z.string()).check(z.minLength(1));
const force = z.optional(z.boolean());

export const listClients = defineOperation(z.object({}), async (workspace): Promise<ClientStatus[]> => {
  const [configured, servers] = [hostsOf(workspace), await configuredMcpServers(workspace)];
  return HOSTS.map((host) => ({
    id: host.id,
    title: host.title,
    configured: configured.includes(host),
    start: host.start,
    problems: servers.flatMap(({ client, problem }) => (client === host.id && problem) || []),
  }));
});

export const addClients = defineOperation(z.object({ clients, force }), (workspace, input) => {
  const ids = parseHosts(input.clients).map(({ id }) => id);
  return changeClients(workspace, `Add the clients ${ids.join(', ')}`, async (draft) => {
    await planClients(draft, { add: ids, force: input.force });
    return ids;
  });
});

export const removeClients = defineOperation(z.object({ clients }), (workspace, input) => {
  const hosts = parseHosts(input.clients);
  const ids = hosts.map(({ id }) => id);
  return changeClients(workspace, `Remove the clients ${ids.join(', ')}`, async (draft) => {
    await planClientRemoval(draft, hosts);
    return ids;
  });
});

export const syncClients = defineOperation(z.object({ force }), (workspace, input) =>
  changeClients(workspace, "Refresh the clients' files", (draft) => planClients(draft, input)),
);

function changeClients(
  workspace: Workspace,
  message: string,
  steps: (draft: Draft) => Promise<string[]>,
): Promise<ClientChange> {
  return change(workspace, { message }, async (draft) => {
    // Refuses a repository whose files a newer release wrote.
    readInstalled(draft);
    return {
      clients: await steps(draft),
      files: draft.files.changes().map(({ path, before, after }) => ({
        path,
        action: !after ? ('removed' as const) : before ? ('updated' as const) : ('created' as const),
      })),
    };
  });
}

import { removeClients, type ClientChange } from '../upgrade/manage-clients.ts';
import { openWorkspace } from '../transaction/open-workspace.ts';

export { HOSTS, type Host } from '../clients/hosts.ts';
export {
  addClients,
  listClients,
  removeClients,
  syncClients,
  type ClientChange,
  type ClientStatus,
} from '../upgrade/manage-clients.ts';

export interface UninstallOptions {
  root?: string;
  /** Upstream needs this to recognise its entry. Ours is found by name, whatever command it has. */
  mcp?: { command: string; args?: string[] };
}

/** `removeClients` as upstream's SDK spells it. It also takes the clients out of config.json. */
export async function uninstallClients(
  clients: string[],
  { root }: UninstallOptions = {},
): Promise<ClientChange> {
  const workspace = await openWorkspace({ cwd: root });
  return removeClients(workspace, { clients }).finally(() => workspace.close());
}

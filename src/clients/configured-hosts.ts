import { CorruptError } from '../errors.ts';
import { agentPath, COORDINATOR_ID, type Host } from './host.ts';
import { findHost, HOSTS } from './hosts.ts';
import { copilot } from './hosts/copilot.ts';

export const COPILOT_COORDINATOR = agentPath(copilot, COORDINATOR_ID);

/** The `clients` of config.json as written, unknown ids included. */
export function listedClients({ clients }: Record<string, unknown>): string[] | undefined {
  if (clients === undefined || clients === null) return undefined;
  if (Array.isArray(clients) && clients.every((id) => typeof id === 'string')) return clients;
  throw new CorruptError('"clients" in config.json must be a list of names, such as ["copilot", "claude"].');
}

export function isListed(config: Record<string, unknown>, host: Host): boolean {
  return listedClients(config)?.some((id) => findHost(id) === host) ?? false;
}

/** Teams from before there were other hosts do not list Copilot; they have its coordinator, or no list. */
export function configuredHosts(config: Record<string, unknown>, exists: (file: string) => boolean): Host[] {
  const impliesCopilot = !listedClients(config) || exists(COPILOT_COORDINATOR);
  return HOSTS.filter((host) => isListed(config, host) || (host === copilot && impliesCopilot));
}

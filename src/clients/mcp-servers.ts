import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../backends/workspace.ts';
import { messageOf } from '../errors.ts';
import { readIfPresent } from '../files.ts';
import { plainText } from '../text.ts';
import { configuredHosts } from './configured-hosts.ts';
import { SERVER_NAME, type Host } from './host.ts';
import { formatOf, located } from './mcp-files.ts';
import { commandLineOf, isEntry, takeoverOf } from './server-entry.ts';

export interface ConfiguredServer {
  client: string;
  file: string;
  /** How the entry starts the server. Empty where there is no entry. */
  command: string;
  args: string[];
  env: Record<string, string>;
  /** Why the host will not reach this Squad. */
  problem?: string;
}

export function hostsOf(workspace: Workspace): Host[] {
  return configuredHosts(workspace.config, (file) => fs.existsSync(path.join(workspace.root, file)));
}

/** Our server's entry in each file where a configured host should find it. */
export async function configuredMcpServers(workspace: Workspace): Promise<ConfiguredServer[]> {
  const exists = (file: string): boolean => fs.existsSync(path.join(workspace.root, file));
  const servers: ConfiguredServer[] = [];
  for (const host of hostsOf(workspace)) {
    for (const file of host.mcp.map((declared) => located(declared, exists))) {
      if (file.legacy || (file.onlyWith && !exists(file.onlyWith))) continue;
      const server: ConfiguredServer = { client: host.id, file: file.path, command: '', args: [], env: {} };
      servers.push(server);
      try {
        const text = plainText(readIfPresent(path.join(workspace.root, file.path)));
        const entry = (await formatOf(file)).servers(text, file)[SERVER_NAME];
        if (!isEntry(entry)) {
          server.problem = `${file.path} has no ${SERVER_NAME} server.`;
          continue;
        }
        const [command = '', ...args] = commandLineOf(entry);
        Object.assign(server, { command, args, env: entry.env ?? entry.environment ?? {} });
        if ('command' in takeoverOf(entry, file))
          server.problem = `The ${SERVER_NAME} server in ${file.path} starts another Squad.`;
      } catch (error) {
        server.problem = messageOf(error);
      }
    }
  }
  return servers;
}

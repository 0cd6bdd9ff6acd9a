import * as z from 'zod/mini';
import { defineOperation } from '../../operation.ts';
import { declaredServers } from './declared-servers.ts';

export interface ServerStatus {
  name: string;
  files: string[];
  /** The command line or URL, without secrets. */
  runs: string;
  status: 'working' | 'failed' | 'disabled' | 'not started';
  tools?: number;
  problem?: string;
}

const input = z.object({
  start: z._default(z.boolean(), true),
  /** In seconds, for each server. */
  timeout: z._default(z.coerce.number('give a number of seconds').check(z.positive(), z.maximum(60)), 20),
  /** Told of each server before it is started. */
  onStart: z.optional(z.custom<(server: ServerStatus) => void>((value) => typeof value === 'function')),
  /** Stops the servers early. */
  signal: z.optional(z.instanceof(AbortSignal)),
});

/** Starts each server that the project configures. `problems` are the files that cannot be read. */
export const listMcpServers = defineOperation(
  input,
  async (
    workspace,
    { start, timeout, onStart, signal },
  ): Promise<{ servers: ServerStatus[]; problems: string[] }> => {
    const { servers, problems } = await declaredServers(workspace);
    const { describeLaunch } = await import('./describe-launch.ts');
    const statuses = servers.map(async ({ name, files, launch }): Promise<ServerStatus> => {
      const server: ServerStatus = {
        name,
        files,
        runs: await describeLaunch(launch),
        status: launch.disabled ? 'disabled' : 'not started',
      };
      if (!start || launch.disabled) return server;
      if (server.runs) onStart?.(server);
      const { probe } = await import('./probe.ts');
      const outcome = await probe(launch, { root: workspace.root, seconds: timeout, signal });
      return { ...server, ...outcome, status: outcome.problem ? 'failed' : 'working' };
    });
    return { servers: await Promise.all(statuses), problems };
  },
);

import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../../backends/workspace.ts';
import { HOSTS } from '../../clients/hosts.ts';
import { formatOf, located } from '../../clients/mcp-files.ts';
import { commandLineOf, isEntry, type Entry } from '../../clients/server-entry.ts';
import { messageOf } from '../../errors.ts';
import { readIfPresent } from '../../files.ts';
import { plainText } from '../../text.ts';

/** How to reach a server, as its file has it: variables are not yet filled in. */
export interface Launch {
  commandLine: string[];
  cwd?: string;
  env: Record<string, string>;
  url?: string;
  sse: boolean;
  headers: Record<string, string>;
  disabled: boolean;
}

export interface DeclaredServer {
  name: string;
  /** Every file that declares it in the same way. */
  files: string[];
  launch: Launch;
}

/** The servers in the project's files for any host, and a message for each file that cannot be read. */
export async function declaredServers({
  root,
}: Workspace): Promise<{ servers: DeclaredServer[]; problems: string[] }> {
  const exists = (file: string): boolean => fs.existsSync(path.join(root, file));
  const files = new Map(
    HOSTS.flatMap(({ mcp }) => mcp.map((file) => [file.path, located(file, exists)] as const)),
  );
  const servers = new Map<string, DeclaredServer>();
  const problems: string[] = [];
  for (const file of files.values()) {
    try {
      const text = plainText(readIfPresent(path.join(root, file.path)));
      for (const [name, entry] of Object.entries(text ? (await formatOf(file)).servers(text, file) : {})) {
        const launch = launchOf(isEntry(entry) ? entry : {});
        const identity = JSON.stringify([name, launch]);
        servers.set(identity, { name, launch, files: [...(servers.get(identity)?.files ?? []), file.path] });
      }
    } catch (error) {
      // A parser goes on to quote the file.
      problems.push(messageOf(error).split('\n')[0]!);
    }
  }
  return { servers: [...servers.values()], problems };
}

function launchOf(entry: Entry): Launch {
  const strings = (value: unknown): Record<string, string> =>
    Object.fromEntries(
      Object.entries(isEntry(value) ? value : {}).map(([name, text]) => [name, String(text)]),
    );
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const token = text(entry.bearer_token_env_var);
  return {
    commandLine: commandLineOf(entry),
    cwd: text(entry.cwd),
    env: strings(entry.env ?? entry.environment),
    url: text(entry.url ?? entry.serverUrl),
    sse: entry.type === 'sse',
    headers: {
      ...strings(entry.headers ?? entry.http_headers),
      ...(token && { Authorization: `Bearer \${${token}}` }),
    },
    disabled: entry.disabled === true || entry.enabled === false,
  };
}

import {
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import * as path from 'node:path';
import { hasCode, MissingError, SquadError } from '../../errors.ts';
import { VERSION } from '../../version.ts';
import type { Launch } from './declared-servers.ts';

/** Starts or calls a server, asks for its tools and stops it. A server's own words may hold a secret, so none are kept. */
export async function probe(
  launch: Launch,
  root: string,
  seconds: number,
): Promise<{ tools?: number; problem?: string }> {
  const client = new Client({ name: 'squad', version: VERSION });
  let timer: NodeJS.Timeout | undefined;
  let transport: Transport | undefined;
  const ask = async (): Promise<{ tools: number }> => {
    await client.connect((transport = transportOf(launch, root)));
    return { tools: client.getServerCapabilities()?.tools ? (await client.listTools()).tools.length : 0 };
  };
  try {
    const late = new Promise<{ problem: string }>((resolve) => {
      timer = setTimeout(resolve, seconds * 1000, { problem: `no answer within ${seconds} s` });
    });
    return await Promise.race([ask(), late]);
  } catch (error) {
    return { problem: causeOf(error, launch) };
  } finally {
    clearTimeout(timer);
    await transport?.close();
  }
}

function transportOf({ commandLine, cwd = '.', env, url, sse, headers }: Launch, root: string): Transport {
  const filled = (text: string): string => fillVariables(text, root);
  const allFilled = (values: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, filled(value)]));
  if (url) {
    const Http = sse ? SSEClientTransport : StreamableHTTPClientTransport;
    return new Http(new URL(filled(url)), { requestInit: { headers: allFilled(headers) } });
  }
  const [command, ...args] = commandLine.map(filled);
  if (!command) throw new MissingError('the entry has neither a command nor a URL');
  const inherited = process.env as Record<string, string>;
  return new StdioClientTransport({
    command,
    args,
    env: { ...inherited, ...allFilled(env) },
    cwd: path.resolve(root, filled(cwd)),
    stderr: 'ignore',
  });
}

/** Fills in each host's spelling of a variable: `$A` on its own, `${A}`, `${A:-default}`, `${env:A}` and `{env:A}`. */
function fillVariables(text: string, root: string): string {
  const braced = text.replace(/^\$(\w+)$/, '${$1}');
  return braced.replace(
    /(?:\$\{(?:env:)?|\{env:)(input:[\w-]+|\w+)(?::-([^{}]*))?\}/g,
    (_, name: string, fallback?: string) => {
      const value = name === 'workspaceFolder' ? root : (process.env[name] ?? fallback);
      if (value !== undefined) return value;
      throw new MissingError(
        name.startsWith('input:')
          ? `it needs ${name}, which only the editor can ask for`
          : `${name} is not set`,
      );
    },
  );
}

function causeOf(error: unknown, { url }: Launch): string {
  if (error instanceof SquadError) return error.message;
  if (hasCode(error, 'ENOENT', 'EACCES')) return 'the program was not found, or cannot be run';
  if (!url) return 'it stopped or gave an error; run the command to see why';
  const { status, code, data } = error as { status?: number; code?: unknown; data?: { status?: number } };
  const httpStatus = status ?? data?.status ?? code;
  return typeof httpStatus === 'number' && httpStatus >= 300
    ? `it answered with HTTP ${httpStatus}`
    : 'it cannot be reached, or does not speak MCP';
}

import {
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import * as path from 'node:path';
import { hasCode, MissingError, SquadError } from '../../errors.ts';
import { VERSION } from '../../version.ts';
import { childTransport } from './child-transport.ts';
import type { Launch } from './declared-servers.ts';

export interface ProbeOptions {
  root: string;
  seconds: number;
  signal?: AbortSignal;
}

/** Starts or calls a server, asks for its tools and stops it. A server's own words may hold a secret, so none are kept. */
export async function probe(
  launch: Launch,
  { root, seconds, signal }: ProbeOptions,
): Promise<{ tools?: number; problem?: string }> {
  const transports: Transport[] = [];
  const ask = async (way: Launch): Promise<{ tools: number }> => {
    signal?.throwIfAborted();
    const client = new Client({ name: 'squad', version: VERSION });
    transports.push(transportOf(way, root));
    await client.connect(transports.at(-1)!);
    return { tools: client.getServerCapabilities()?.tools ? (await client.listTools()).tools.length : 0 };
  };
  // Several hosts take a bare URL for either kind of server. The protocol names these answers as the sign of the older.
  const askOlder = (error: unknown): Promise<{ tools: number }> =>
    !launch.sse && [400, 404, 405].includes(httpStatusOf(error))
      ? ask({ ...launch, sse: true }).catch(() => Promise.reject(error))
      : Promise.reject(error);
  const { promise: givenUp, resolve: giveUp } = Promise.withResolvers<{ problem: string }>();
  const timer = setTimeout(giveUp, seconds * 1000, { problem: `no answer within ${seconds} s` });
  signal?.addEventListener('abort', () => giveUp({ problem: 'interrupted' }));
  try {
    return await Promise.race([ask(launch).catch(askOlder), givenUp]);
  } catch (error) {
    return { problem: causeOf(error, launch) };
  } finally {
    clearTimeout(timer);
    await Promise.all(transports.map((transport) => transport.close()));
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
  return childTransport({ program: command, args, env: allFilled(env) }, path.resolve(root, filled(cwd)));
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
  const status = httpStatusOf(error);
  return status >= 300 ? `it answered with HTTP ${status}` : 'it cannot be reached, or does not speak MCP';
}

function httpStatusOf(error: unknown): number {
  const { status, code, data } = error as { status?: number; code?: unknown; data?: { status?: number } };
  return Number(status ?? data?.status ?? code);
}

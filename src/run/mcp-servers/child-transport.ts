import { deserializeMessage, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Child } from '../process/child.ts';
import type { CommandLine } from '../process/command-line.ts';

/** The library's own transport ends only the program that it started. Behind `npx` or a shell, that is not the server. */
export function childTransport(commandLine: CommandLine, cwd: string): Transport {
  let child: Child | undefined;
  const receive = (line: string): void => {
    try {
      transport.onmessage?.(deserializeMessage(line));
    } catch {
      // Servers also log to their output.
    }
  };
  const transport: Transport = {
    async start() {
      child = new Child(commandLine, cwd);
      createInterface(child.process.stdout).on('line', receive);
      await once(child.process, 'spawn');
      void child.ended.then(() => transport.onclose?.());
    },
    async send(message) {
      child?.process.stdin.write(serializeMessage(message));
    },
    async close() {
      await child?.stop();
    },
  };
  return transport;
}

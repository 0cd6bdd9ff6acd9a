import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { SQUAD_BIN } from './sandbox.js';

/** Starts `squad state-mcp` in `box` for the rest of the test. `call` gives `{ text, isError }`. */
export async function connectMcp(box) {
  const client = new Client({ name: 'test', version: '1' });
  const server = {
    command: process.execPath,
    args: [SQUAD_BIN, 'state-mcp'],
    cwd: box.dir,
    env: process.env,
    stderr: 'ignore',
  };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  };
  return { client, call };
}

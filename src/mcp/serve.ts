import { McpServer, type CallToolResult, type StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod/mini';
import type { Caller, Workspace } from '../backends/workspace.ts';
import { messageOf } from '../errors.ts';
import { redactCredentials } from '../git/run-git.ts';
import { ensureHooks } from '../hooks/ensure-hooks.ts';
import { VERSION } from '../version.ts';
import { TOOLS } from './all-tools.ts';
import type { Tool } from './tool.ts';

/** The team is opened by the first call, so a host that starts us outside one still gets a clear answer. */
export function serve(open: (warn: Caller['warn']) => Promise<Workspace>): void {
  // Nobody reads a server's standard error, so warnings follow the next answer.
  const warnings: string[] = [];
  let opened: Promise<Workspace> | undefined;
  const workspace = (): Promise<Workspace> =>
    (opened ??= open((warning) => warnings.push(redactCredentials(warning))).catch((error: unknown) => {
      opened = undefined;
      throw error;
    }));

  let hooksEnsured: Promise<void> | undefined;
  const call = async (tool: Tool, input: unknown): Promise<CallToolResult> => {
    try {
      const text = await tool.run(await workspace(), input);
      if (!tool.readOnly) await (hooksEnsured ??= workspace().then(ensureHooks));
      const texts = [text, ...warnings.splice(0).map((warning) => `Warning: ${warning}`)];
      return { content: texts.map((part) => ({ type: 'text', text: part })), isError: false };
    } catch (error) {
      const cause = redactCredentials(messageOf(error));
      return {
        content: [{ type: 'text', text: tool.failure ? `${tool.failure}: ${cause}` : cause }],
        isError: true,
      };
    }
  };

  serveStdio(() => {
    const server = new McpServer({ name: 'squad-state', version: VERSION });
    for (const tool of TOOLS) {
      const about = {
        description: tool.description,
        inputSchema: withJsonSchema(tool.input),
        annotations: { readOnlyHint: tool.readOnly === true },
      };
      server.registerTool(tool.name, about, (input) => call(tool, input));
    }
    return server;
  });
}

function withJsonSchema(schema: z.ZodMiniType): StandardSchemaWithJSON {
  const describe = (): Record<string, unknown> => z.toJSONSchema(schema, { io: 'input' });
  return { '~standard': { ...schema['~standard'], jsonSchema: { input: describe, output: describe } } };
}

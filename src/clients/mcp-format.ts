import * as z from 'zod/mini';
import type { McpFile } from './host.ts';
import type { Entry } from './server-entry.ts';

/** An empty part of a file that was there before our entry, so removal must leave it, with this white space. */
export const emptyPartSchema = z.object({
  part: z.enum(['file', 'root', 'servers']),
  space: z.string().check(z.regex(/^\s*$/)),
});
export type EmptyPart = z.infer<typeof emptyPartSchema>;

/** Reads and edits one syntax of MCP configuration. Edits keep every byte that is not ours. */
export interface McpFormat {
  servers(text: string, file: McpFile): Entry;
  add(text: string | undefined, file: McpFile): { text: string; found?: EmptyPart };
  /** Sets one key of our entry. */
  set(text: string, file: McpFile, key: string, value: string | string[]): string;
  /** Gives `undefined` where nothing of the user's is left. */
  remove(text: string, file: McpFile, found: EmptyPart | undefined): string | undefined;
}

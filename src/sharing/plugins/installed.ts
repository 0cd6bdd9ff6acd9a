import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import type { Snapshot } from '../../backends/snapshot.ts';
import { defineOperation } from '../../operation.ts';
import { parseJson } from '../../text.ts';

export const INSTALLED_KEY = 'plugins/installed.json';

const pluginSchema = z.looseObject({
  id: z.string(),
  version: z.optional(z.string()),
  marketplace: z.optional(z.string()),
  source: z.optional(z.string()),
  commit: z.optional(z.string()),
  installed_at: z.optional(z.string()),
  /** What the plugin wrote. The hash tells later whether someone has edited it. */
  files: z._default(z.array(z.looseObject({ target: z.string(), sha256: z.optional(z.string()) })), []),
  /** What it appended to decisions and histories. */
  entries: z._default(z.array(z.object({ key: z.string(), text: z.string() })), []),
});
const listSchema = z.looseObject({ plugins: z._default(z.array(pluginSchema), []) });

export type InstalledPlugin = z.infer<typeof pluginSchema>;

export async function readInstalledPlugins(snapshot: Snapshot): Promise<z.infer<typeof listSchema>> {
  const bytes = await snapshot.read(INSTALLED_KEY);
  return bytes ? parseJson(INSTALLED_KEY, bytes, listSchema) : { plugins: [] };
}

export function findInstalled(plugins: InstalledPlugin[], name: string): InstalledPlugin | undefined {
  return plugins.find(({ id, marketplace }) =>
    [id, `${marketplace}/${id}`].some((known) => known.toLowerCase() === name.toLowerCase()),
  );
}

/** A checkout that turns LF into CRLF has not edited the file. */
export function hashOf(content: Buffer): string {
  return createHash('sha256')
    .update(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
    .digest('hex');
}

export const listPlugins = defineOperation(
  z.object({}),
  async (workspace): Promise<InstalledPlugin[]> =>
    (await readInstalledPlugins(await workspace.state.snapshot())).plugins,
);

import * as z from 'zod/mini';
import { unportableName, unsafeName } from '../../backends/key.ts';
import { parseJson } from '../../text.ts';

export const UPSTREAM_LIST = 'upstream.json';

/** The name of an upstream, a marketplace or a plugin. It becomes the name of a folder. */
export const sourceName = z
  .string()
  .check(
    z.refine(
      (name) => /^\w[\w.-]{0,99}$/.test(name) && !unsafeName(name) && !unportableName(name),
      'a name is up to 100 letters, digits, "_", "." and "-", and does not start with "." or "-"',
    ),
  );

const upstreamSchema = z.looseObject({
  name: sourceName,
  type: z.enum(['local', 'git', 'export']),
  source: z.string().check(z.minLength(1)),
  ref: z.nullish(z.string()),
  added_at: z.nullish(z.string()),
  last_synced: z.nullish(z.string()),
});
const listSchema = z.looseObject({ upstreams: z._default(z.array(upstreamSchema), []) });

export type Upstream = z.infer<typeof upstreamSchema>;

export function parseUpstreamList(bytes: Buffer | undefined): z.infer<typeof listSchema> {
  return bytes ? parseJson(UPSTREAM_LIST, bytes, listSchema) : { upstreams: [] };
}

/** The key of the folder with an upstream's last copy. Upstream Squad's clone has its team at the same place. */
export function copyFolder(name: string): string {
  return `_upstream_repos/${name}/.squad`;
}

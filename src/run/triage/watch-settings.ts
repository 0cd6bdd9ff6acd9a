import * as z from 'zod/mini';
import type { Workspace } from '../../backends/workspace.ts';
import { CorruptError, listing } from '../../errors.ts';
import { problemsOf } from '../../text.ts';
import { DEFAULT_INTERVAL, DEFAULT_TIMEOUT, minutes } from '../rounds/minutes.ts';

export const concurrency = z.int().check(z.minimum(1), z.maximum(64));

const off = z._default(z.boolean(), false);
const settings = z.object({
  interval: z._default(minutes, DEFAULT_INTERVAL),
  timeout: z._default(minutes, DEFAULT_TIMEOUT),
  maxConcurrent: z._default(concurrency, 1),
  execute: off,
  selfPull: off,
  monitorEmail: off,
  monitorTeams: off,
  decisionHygiene: off,
});

export type WatchSettings = z.infer<typeof settings>;

/**
 * `watch` in config.json, under what the caller gives. The agent's command and flags are not among the
 * settings: a file that others can edit must not choose the program, or approve its tools.
 */
export function watchSettings(workspace: Workspace, given: Partial<WatchSettings>): WatchSettings {
  const file = `${workspace.folderName}/config.json`;
  const configured = Object.entries(workspace.config.watch ?? {}).map(
    ([key, value]) => [key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()), value] as const,
  );
  const unused = configured
    .filter(([key, value]) => value && !Object.hasOwn(settings.shape, key))
    .map(([key]) => `watch.${key}`);
  if (unused.length > 0)
    workspace.caller.warn(`${file}: Squad does not use ${unused.join(', ')}. See "squad triage --help".`);
  const overrides = Object.entries(given).filter(([, value]) => value !== undefined);
  const checked = settings.safeParse(Object.fromEntries([...configured, ...overrides]));
  if (!checked.success)
    throw new CorruptError(listing(`"watch" in ${file} is not valid:`, problemsOf(checked.error)));
  return checked.data;
}

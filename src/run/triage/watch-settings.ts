import * as z from 'zod/mini';
import type { Workspace } from '../../backends/workspace.ts';
import { CorruptError, listing } from '../../errors.ts';
import { problemsOf } from '../../text.ts';
import { DEFAULT_INTERVAL, DEFAULT_TIMEOUT, writtenMinutes } from '../rounds/minutes.ts';

const HINT = 'must be a whole number from 1 to 64';

export const concurrency = z.int(HINT).check(z.minimum(1, HINT), z.maximum(64, HINT));

const onOrOff = z.boolean('must be true or false');

/** Upstream also takes an object of options, which is on unless it says otherwise. */
const off = z._default(
  z.pipe(
    z.transform((value) =>
      value instanceof Object && !Array.isArray(value)
        ? ((value as { enabled?: unknown }).enabled ?? true)
        : value,
    ),
    onOrOff,
  ),
  false,
);
const settings = z.object({
  interval: z._default(writtenMinutes, DEFAULT_INTERVAL),
  timeout: z._default(writtenMinutes, DEFAULT_TIMEOUT),
  maxConcurrent: z._default(concurrency, 1),
  execute: z._default(onOrOff, false),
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
  const watch = workspace.config.watch ?? {};
  if (typeof watch !== 'object' || Array.isArray(watch))
    throw new CorruptError(`"watch" in ${file} must be an object, such as { "interval": 5 }.`);
  const names = new Map(Object.keys(settings.shape).map((name) => [name.toLowerCase(), name]));
  const configured = Object.entries(watch)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => [names.get(key.replace(/[-_]/g, '').toLowerCase()) ?? key, value] as const);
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

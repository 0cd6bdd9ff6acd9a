import * as z from 'zod/mini';
import { CorruptError } from '../errors.ts';
import { parseJson, refuseMisspeltKeys } from '../text.ts';
import { BACKEND_NAMES, parseBackendName, type BackendName } from './backend-name.ts';

const configSchema = z.looseObject({
  stateBackend: z.nullish(z.string()),
  stateGeneration: z.optional(z.int()),
  stateSlug: z.optional(
    z.string().check(z.regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'must be lowercase words joined by "-"')),
  ),
  shareLogs: z.optional(z.boolean()),
  teamRoot: z.nullish(z.string()),
  stateLocation: z.nullish(z.string()),
  projectKey: z.nullish(z.string()),
});

const KEYS_READ_ELSEWHERE = ['clients', 'defaultModel', 'agentModelOverrides'];

/** `config.json`. Only the keys that the state engine needs are checked here; all others are kept. */
export type SquadConfig = z.infer<typeof configSchema> & { stateBackend: BackendName };

export function parseConfig(file: string, bytes: Buffer | undefined): SquadConfig {
  const config = bytes ? parseJson(file, bytes, configSchema) : {};
  refuseMisspeltKeys(file, config, [...Object.keys(configSchema.shape), ...KEYS_READ_ELSEWHERE]);
  const stateBackend = parseBackendName(config.stateBackend ?? 'local');
  if (!stateBackend) {
    throw new CorruptError(
      `${file} names the unknown stateBackend "${config.stateBackend}". Use one of: ${BACKEND_NAMES.join(', ')}.`,
    );
  }
  return { ...config, stateBackend };
}

import * as z from 'zod/mini';
import type { Snapshot } from '../backends/snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { parseJson, slugify } from '../text.ts';
import { readCharter } from './charter.ts';
import type { Member } from './roster.ts';

type Settings = Record<string, unknown>;

export const MODEL_CONFIG = 'model-config.json';

/** The model for an agent: from `config.json`, `model-config.json`, the charter or the environment; else `auto`. */
export async function modelOf(workspace: Workspace, snapshot: Snapshot, member: Member): Promise<string> {
  const bytes = await snapshot.read(MODEL_CONFIG);
  const file = bytes ? parseJson(MODEL_CONFIG, bytes, z.record(z.string(), z.unknown())) : {};
  const { agentModelOverrides, defaultModel } = workspace.config as Settings;
  const own = (table: unknown): unknown =>
    Object.entries(table ?? {}).find(([key]) =>
      [member.name, member.id].map(slugify).includes(slugify(key)),
    )?.[1];
  const configured = [
    own(agentModelOverrides),
    defaultModel,
    ...[file.agentModelOverrides, file.overrides, file.agents, file.models, file].map(own),
    file.defaultModel,
    file.default,
  ]
    .map((value) =>
      value instanceof Object ? ((value as Settings).model ?? (value as Settings).preferred) : value,
    )
    .find((value): value is string => typeof value === 'string' && value !== '' && value !== 'auto');
  return (
    configured ??
    (await readCharter(snapshot, member.id))?.model ??
    (process.env.SQUAD_DEFAULT_MODEL || 'auto')
  );
}

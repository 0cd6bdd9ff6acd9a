import { isUtf8 } from 'node:buffer';
import {
  EXPORT_EXTENSION,
  EXPORT_VERSION,
  TEXT_FIELDS,
  type ExportedTeam,
} from '../memory/sources/export-file.ts';
import { formatJson, plainText } from '../text.ts';
import { VERSION } from '../version.ts';

/** Upstream's import refuses any other agent, so others go under `files`. */
const UPSTREAM_AGENT_FILE = /^agents\/([A-Za-z0-9](?!.*\.\.)[\w.-]*)\/(charter|history)\.md$/;

/** Upstream's fields hold what they can. `files` has the rest, and the exact bytes of what they would alter. */
export function formatExport({ files, executable, attachedNotes }: ExportedTeam): string {
  const texts: Record<string, string> = {};
  const casting: Record<string, unknown> = {};
  const agents = new Map<string, Record<string, string>>();
  const skills = new Map<string, string>();
  const others = new Map<string, string | { base64: string }>();
  for (const [key, content] of files) {
    const text = content.toString();
    const field = Object.entries(TEXT_FIELDS).find(([, file]) => file === key)?.[0];
    const [, agent, part] = UPSTREAM_AGENT_FILE.exec(key) ?? [];
    const [, skill] = /^skills\/([^/]+)\/SKILL\.md$/.exec(key) ?? [];
    const [, castingPart] = /^casting\/(registry|policy|history)\.json$/.exec(key) ?? [];
    if (field) texts[field] = text;
    else if (agent) agents.getOrInsert(agent, {})[part!] = text;
    else if (skill) skills.set(skill, text);
    else if (castingPart) casting[castingPart] = parsedIfValid(content);
    if (!isUtf8(content)) others.set(key, { base64: content.toString('base64') });
    else if (!field && !agent && !skill) others.set(key, text);
  }
  return formatJson({
    version: EXPORT_VERSION,
    extension: EXPORT_EXTENSION,
    exported_at: new Date().toISOString(),
    squad_version: VERSION,
    ...texts,
    casting,
    agents: Object.fromEntries(agents),
    skills: [...skills.values()],
    skill_names: [...skills.keys()],
    files: Object.fromEntries(others),
    executable: [...executable],
    attached_notes: attachedNotes,
  });
}

/** A damaged file is still backed up, under `files`. */
function parsedIfValid(content: Buffer): unknown {
  try {
    return JSON.parse(plainText(content));
  } catch {
    return undefined;
  }
}

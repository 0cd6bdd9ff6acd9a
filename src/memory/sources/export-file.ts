import * as fs from 'node:fs';
import * as z from 'zod/mini';
import { parseKey, unsafeName, type Key } from '../../backends/key.ts';
import { classOf } from '../../backends/ownership.ts';
import { CorruptError, listing, messageOf, MissingError, RefusedError } from '../../errors.ts';
import { unlessMissing } from '../../files.ts';
import { formatJson, plainText, problemsOf, slugify } from '../../text.ts';
import { frontMatterField } from '../front-matter.ts';

export const EXPORT_VERSION = '1.0';
/** The revision of the fields that we add to upstream's. */
export const EXPORT_EXTENSION = 1;
export const MAX_EXPORT_BYTES: number = 256 << 20;

/** Upstream's fields for single files. */
export const TEXT_FIELDS = {
  team_md: 'team.md',
  routing_md: 'routing.md',
  decisions_md: 'decisions.md',
} as const;

const name = z.string().check(z.refine((text) => !unsafeName(text)));
const text = z.nullish(z.string());
const exportSchema = z.object({
  casting: z.record(name, z.unknown()),
  agents: z.record(name, z.object({ charter: text, history: text })),
  skills: z.array(z.string()),
  team_md: text,
  routing_md: text,
  decisions_md: text,
  team: text,
  decisions: text,
  skill_names: z.optional(z.array(name)),
  files: z.optional(z.record(z.string(), z.union([z.string(), z.object({ base64: z.base64() })]))),
  executable: z.optional(z.array(z.string())),
  attached_notes: z.optional(z.array(z.string())),
});

export interface TeamFiles {
  files: Map<Key, Buffer>;
  executable: Set<string>;
}

export interface ExportedTeam extends TeamFiles {
  /** The files that stand for notes on commits. */
  attachedNotes: string[];
}

/** Reads an export of ours or of any upstream release. Every key in the result is safe to write. */
export function readExport(file: string): ExportedTeam {
  const stats = unlessMissing(() => fs.statSync(file));
  if (!stats?.isFile()) throw new MissingError(`${file} is not a file. Name one that "squad export" wrote.`);
  if (stats.size > MAX_EXPORT_BYTES)
    throw new RefusedError(`${file} is larger than the limit of ${MAX_EXPORT_BYTES >> 20} MB for an export.`);
  return parseExport(file, fs.readFileSync(file));
}

export function parseExport(file: string, bytes: Buffer): ExportedTeam {
  const invalid = (problems: string[]): CorruptError =>
    new CorruptError(
      listing(`${file} is not a valid export. Fix it, or export again:`, problems.slice(0, 20)),
    );
  const { data, error } = exportSchema.safeParse(parseVersioned(file, bytes));
  if (!data) throw invalid(problemsOf(error));

  const files = new Map<Key, Buffer>();
  const problems: string[] = [];
  const add = (key: string, content: string | { base64: string } | null | undefined): void => {
    if (content === null || content === undefined) return;
    try {
      if (parseKey(key) !== key) problems.push(`${key}: a key is a plain path inside the team's folder`);
      else if (['private', 'owned'].includes(classOf(key))) problems.push(`${key}: no export holds this key`);
      files.set(
        key as Key,
        typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.base64, 'base64'),
      );
    } catch (failure) {
      problems.push(messageOf(failure));
    }
  };
  add('team.md', data.team);
  add('decisions.md', data.decisions);
  for (const [field, key] of Object.entries(TEXT_FIELDS)) add(key, data[field as keyof typeof TEXT_FIELDS]);
  for (const [part, value] of Object.entries(data.casting))
    if (value !== null) add(`casting/${part}.json`, formatJson(value));
  for (const [id, { charter, history }] of Object.entries(data.agents)) {
    add(`agents/${id}/charter.md`, charter);
    add(`agents/${id}/history.md`, history);
  }
  data.skills.forEach((skill, index) => {
    const wanted = data.skill_names?.[index] ?? (slugify(skillName(skill)).slice(0, 60) || `skill-${index}`);
    add(
      `skills/${files.has(`skills/${wanted}/SKILL.md` as Key) ? `${wanted}-${index}` : wanted}/SKILL.md`,
      skill,
    );
  });
  // Last, because it has the exact bytes of whatever the fields above can only approximate.
  for (const [key, content] of Object.entries(data.files ?? {})) add(key, content);
  if (problems.length > 0) throw invalid(problems);
  return { files, executable: new Set(data.executable), attachedNotes: data.attached_notes ?? [] };
}

function parseVersioned(file: string, bytes: Buffer): unknown {
  let value: { version?: unknown; extension?: unknown } | null;
  try {
    value = JSON.parse(plainText(bytes));
  } catch (error) {
    // The parser's own message quotes the file, and a committed upstream.json can name any file.
    const position = / at position \d+/.exec(messageOf(error))?.[0] ?? '';
    throw new CorruptError(
      `${file} is not valid JSON${position}. It is cut short, or has text that JSON does not allow, such as a comment. Fix it, or export again.`,
    );
  }
  if (value?.version !== EXPORT_VERSION)
    throw new CorruptError(
      `${file} is not an export with "version": "${EXPORT_VERSION}". Use one that "squad export" wrote.`,
    );
  if (typeof value.extension === 'number' && value.extension > EXPORT_EXTENSION)
    throw new RefusedError(`${file} was written by a newer Squad. Install that release to read it.`);
  return value;
}

function skillName(skill: string): string {
  return frontMatterField(plainText(Buffer.from(skill)), 'name') ?? '';
}

import * as z from 'zod/mini';
import type { Draft } from '../transaction/draft.ts';
import { SERVER_NAME, type McpFile } from './host.ts';
import { formatOf, located } from './mcp-files.ts';
import { emptyPartSchema, type EmptyPart } from './mcp-format.ts';
import { isEntry, takeoverOf } from './server-entry.ts';
import { editSharedFile } from './shared-file.ts';

/** Adds our server to a host's file, or takes over the entry that is there. */
export async function planMcpEntry(draft: Draft, declared: McpFile): Promise<void> {
  const file = located(declared, (name) => draft.files.exists(name));
  if (file.onlyWith && !draft.files.exists(file.onlyWith)) return;
  if (file.legacy && !draft.files.read(file.path)?.includes(SERVER_NAME)) return;
  const format = await formatOf(file);
  editSharedFile(draft, file.path, (text) => {
    const present = format.servers(text ?? '', file)[SERVER_NAME];
    if (isEntry(present)) {
      const changes = Object.entries(takeoverOf(present, file));
      return changes.reduce((edited, [key, value]) => format.set(edited, file, key, value), text!);
    }
    if (file.legacy) return text;
    const added = format.add(text, file);
    recordEmptyPart(draft, file.path, added.found);
    return added.text;
  });
}

export async function planMcpRemoval(draft: Draft, file: McpFile): Promise<void> {
  for (const path of [file.path, ...(file.alternatives ?? [])]) {
    if (!draft.files.read(path)?.includes(SERVER_NAME)) continue;
    const format = await formatOf(file);
    editSharedFile(draft, path, (text) => {
      const present = format.servers(text!, { ...file, path })[SERVER_NAME];
      if (!isEntry(present)) return text;
      const added = Object.keys(present).filter((key) => !(key in file.entry));
      if (added.length > 0) {
        draft.workspace.caller.warn(
          `The ${SERVER_NAME} entry removed from ${path} also set ${added.join(', ')}. "squad undo" brings it back.`,
        );
      }
      return format.remove(text!, { ...file, path }, emptyParts(draft)[path]);
    });
    recordEmptyPart(draft, path, undefined);
  }
}

/** Kept in config.json, so that removal is exact in a teammate's clone too. */
function emptyParts(draft: Draft): Record<string, EmptyPart | undefined> {
  return z.record(z.string(), emptyPartSchema).safeParse(draft.config().clientFiles).data ?? {};
}

function recordEmptyPart(draft: Draft, path: string, found: EmptyPart | undefined): void {
  const parts = emptyParts(draft);
  if (!found && !parts[path]) return;
  const clientFiles = { ...parts, [path]: found };
  draft.updateConfig({ clientFiles: Object.values(clientFiles).some(Boolean) ? clientFiles : undefined });
}

import * as fs from 'node:fs';
import * as path from 'node:path';
import * as z from 'zod/mini';
import { parseKey, type Key } from '../backends/key.ts';
import { classOf, placeOf } from '../backends/ownership.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import type { Workspace } from '../backends/workspace.ts';
import { hasCode, RefusedError } from '../errors.ts';
import { childrenOf, isInside, replaceFile, statOf } from '../files.ts';
import { readIndex } from '../git/user-branch.ts';
import { MAX_EXPORT_BYTES, type ExportedTeam } from '../memory/sources/export-file.ts';
import { defineOperation } from '../operation.ts';
import { isExecutableKey } from './executable.ts';
import { formatExport } from './format-export.ts';
import { skillsElsewhere } from './skills-elsewhere.ts';

export interface TeamSummary {
  agents: number;
  skills: number;
  files: number;
}

/** Writes the whole team as JSON. The team itself does not change, so there is nothing to undo. */
export const exportTeam = defineOperation(
  z.object({ out: z._default(z.string(), 'squad-export.json'), force: z.optional(z.boolean()) }),
  async (workspace, { out, force }): Promise<TeamSummary & { file: string }> => {
    const file = path.resolve(out);
    checkDestination(workspace, file, force);
    const read = (): Promise<ExportedTeam> => readWholeTeam(workspace);
    // Plain files are one consistent team only while nobody writes.
    const team = await (workspace.caller.dryRun ? read() : workspace.exclusive(read)).catch(
      (error: unknown) => {
        // A repository that is read-only cannot be locked, and can still be backed up.
        if (hasCode(error, 'EROFS', 'EACCES')) return read();
        throw error;
      },
    );
    const json = Buffer.from(formatExport(team));
    if (json.length > MAX_EXPORT_BYTES)
      throw new RefusedError(
        `The export would be over the limit of ${MAX_EXPORT_BYTES >> 20} MB. Move large files out of the team.`,
      );
    if (!workspace.caller.dryRun) replaceFile(file, json, { flush: true });
    return { file, ...summaryOf([...team.files.keys()]) };
  },
);

/** The keys that make up a team: neither private to a clone nor Squad's own. */
export async function teamKeys(snapshot: Snapshot, shareLogs: boolean): Promise<Key[]> {
  return (await snapshot.files())
    .map(({ key }) => key)
    .filter((key) => placeOf(key, shareLogs) !== 'private' && classOf(key) !== 'owned');
}

export function summaryOf(keys: string[]): TeamSummary {
  const count = (pattern: RegExp): number => keys.filter((key) => pattern.test(key)).length;
  return {
    agents: count(/^agents\/[^/]+\/charter\.md$/),
    skills: count(/^skills\/[^/]+\/SKILL\.md$/),
    files: keys.length,
  };
}

async function readWholeTeam(workspace: Workspace): Promise<ExportedTeam> {
  const snapshot = await workspace.state.snapshot();
  const { shareLogs, backend } = await workspace.authority();
  const shared = await teamKeys(snapshot, shareLogs);
  const keys = [...new Set([...shared, ...(await committedLogs(workspace))])];
  const contents = await Promise.all(keys.map((key) => snapshot.readKey(key)));
  const team: ExportedTeam = { files: new Map(), executable: new Set(), attachedNotes: [] };
  keys.forEach((key, index) => {
    // An agent that got a path wrong leaves `.squad/.squad/`, which no key can name.
    if (contents[index]) team.files.set(parseKey(key) === key ? key : (`_${key}` as Key), contents[index]);
    if (isExecutableKey(workspace, key)) team.executable.add(key);
  });
  await skillsElsewhere(workspace, team);
  if (backend.name === 'two-layer') {
    const { attachedNotes } = await import('./attached-notes.ts');
    for (const [key, note] of await attachedNotes(workspace, snapshot)) {
      team.files.set(key, note);
      team.attachedNotes.push(key);
    }
  }
  return team;
}

/** Until its first upgrade, a team that commits its logs has no `shareLogs` to say so. */
async function committedLogs({ git, config, dir, teamPath, folderName }: Workspace): Promise<Key[]> {
  const hasLogs = childrenOf(dir).some(({ name }) => classOf(`${name}/`) === 'logs');
  if (!git || config.shareLogs !== undefined || !hasLogs) return [];
  const prefix = `${path.posix.join(teamPath, folderName)}/`;
  return [...(await readIndex(git, [prefix])).keys()]
    .filter((file) => file.startsWith(prefix))
    .map((file) => file.slice(prefix.length) as Key)
    .filter((key) => classOf(key) === 'logs');
}

function checkDestination({ dir, git }: Workspace, file: string, force: boolean | undefined): void {
  if (isInside(dir, file) || (git && isInside(git.checkout.commonDir, file)))
    throw new RefusedError(`${file} is inside the team's or git's own folder. Choose another --out.`);
  const stats = statOf(file);
  if (stats && !stats.isFile()) throw new RefusedError(`${file} is not a regular file. Name one with --out.`);
  if (stats?.size && !force && !fs.readFileSync(file).includes('"exported_at"'))
    throw new RefusedError(
      `${file} exists and is not an export. Choose another --out, or replace it with --force.`,
    );
}
